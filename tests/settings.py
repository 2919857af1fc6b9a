import atexit
import os
import shutil
import tempfile

os.environ["PAATRA_DATA_DIR"] = tempfile.mkdtemp(prefix="paatra-test-")
os.environ["PAATRA_OFFLINE"] = "1"
# A folder that holds no encoder hides the one in the cache. The fixture `real_encoder` shows it.
os.environ["PAATRA_ENCODER_DIR"] = os.environ["PAATRA_DATA_DIR"]
os.environ["OMP_NUM_THREADS"] = "1"  # tests run side by side
for name in ("STANZA_DIR", "DATABASE_URL", "REDIS_URL", "SECRET_KEY", "URL", "DEBUG", "LLM_URL"):
    os.environ.pop(f"PAATRA_{name}", None)  # a test must never reach a real installation
atexit.register(shutil.rmtree, os.environ["PAATRA_DATA_DIR"], ignore_errors=True)

from tests.settings_served import *  # noqa: E402, F403

# In this process nothing has been collected. A server that a test starts does collect and hash.
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
WHITENOISE_AUTOREFRESH = WHITENOISE_USE_FINDERS = True
