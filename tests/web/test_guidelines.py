import pytest
from django.urls import reverse

from tests.cast import browser_of

pytestmark = pytest.mark.any_database


@pytest.mark.parametrize(
    ("language", "example", "genitive"),
    [
        ("hi", 'lang="hi" dir="auto"><mark><mark>जयपुर</mark> पुलिस</mark>', "(का, की, के)"),
        ("bn", 'lang="bn" dir="auto"><mark><mark>কলকাতা</mark> পুলিশ</mark>', "(-র, -এর)"),
    ],
)
def test_the_examples_come_from_the_languages_pack(project, layer, language, example, genitive):
    project.language = language
    project.save()
    page = browser_of(layer.owner).get(reverse("editor", args=[layer.pk])).text
    assert example in page
    assert genitive in page
    assert ("written onto the word" in page) == (language == "bn")
