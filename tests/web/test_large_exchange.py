"""A large import or export is a run, which can be stopped anywhere and loses or doubles nothing."""

from dataclasses import replace
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from django.utils import timezone

from annotator.accounts.services import set_role
from annotator.corpus.models import Document
from annotator.corrections.services import correct_spelling
from annotator.exchange import sizes, tasks
from annotator.exchange.imports import Importer
from annotator.exchange.models import ExportRun, ImportRun
from annotator.exchange.uploads import Source
from annotator.jobs import recovery, waiting
from annotator.jobs.models import KEPT, SILENCE, Run, TemporaryPart, Worker
from annotator.jobs.runner import perform
from annotator.jobs.services import cancel
from annotator.layers import selectors
from annotator.layers.services import start_layer
from annotator.server.backups.writer import write_backup
from coref import formats
from coref.formats.io import limits, zips
from tests.cast import browser_of, edit, import_text
from tests.support import marked

NAMES = ["मीरा", "सीता", "गीता"]
STORIES = [replace(marked(f"कल [{n}|P:a] आई। [वह|P:a] हँसी।"), name=n) for n in NAMES]
BOOK = "".join(f"अध्याय {n}\n\n{f'{name} घर आई।[1] ' * 9}\n\n" for n, name in enumerate(NAMES, 1))


class Killed(BaseException):
    """Ends an attempt as the death of its process would, with nothing recorded."""


@pytest.fixture(autouse=True)
def all_is_large(monkeypatch, jobs_waiting):
    monkeypatch.setattr(sizes, "BYTES", 0)
    monkeypatch.setattr(sizes, "EXPORTED_DOCUMENTS", 0)
    monkeypatch.setattr("annotator.jobs.parts.PART_BYTES", 500)


@pytest.fixture
def client(manager):
    return browser_of(manager)


def corpus():
    return SimpleUploadedFile("a.conllu", formats.write(STORIES, formats.FORMATS["corefud"]).data)


@pytest.fixture
def queued(client, project):
    def queue(**data):
        url = f"/api/v1/projects/{project.pk}/documents/"
        response = client.post(url, {"file": corpus(), "background": True, **data})
        assert response.status_code == 202
        return ImportRun.objects.get(pk=response.json()["id"])

    return queue


@pytest.fixture
def meanwhile(monkeypatch):
    """Does something once, when an item has been prepared and its transaction is yet to begin."""

    def arrange(number, act):
        prepare, left = Importer._prepare, [act]

        def preparing(importer, *given):
            write = prepare(importer, *given)
            if len(importer.steps) == number and left:
                left.pop()()
            return write

        monkeypatch.setattr(Importer, "_prepare", preparing)

    return arrange


def titles():
    return list(Document.objects.values_list("title", flat=True))


def fail(error):
    raise error


def test_a_program_that_waits_gets_the_report_even_with_no_worker(client, project):
    files = [corpus(), SimpleUploadedFile("b.conllu", b"nonsense")]
    response = client.post(f"/api/v1/projects/{project.pk}/documents/", {"file": files, "gold": 1})
    report = response.json()
    assert (response.status_code, [one["title"] for one in report["documents"]]) == (201, NAMES)
    assert [layer["mentions"] for layer in report["layers"]] == [2, 2, 2]
    assert [problem[:9] for problem in report["problems"]] == ["b.conllu:"]
    assert client.get(f"/api/v1/runs/{ImportRun.objects.get().pk}/result/").json() == report
    assert str(project.audit_entries.first()) == "manager imported 3 layers as gold"
    assert not TemporaryPart.objects.exists()


def test_a_request_leaves_the_work_to_a_worker_that_is_there(queued, monkeypatch):
    run = queued()
    Worker.objects.create(name="elsewhere", heartbeat=timezone.now())
    monkeypatch.setattr(waiting.time, "sleep", lambda seconds: cancel(run=run))
    waiting.wait_for(run)
    assert (run.state, run.attempts) == ("cancelled", 0)


def test_nothing_is_written_until_all_has_been_read(queued, monkeypatch):
    run, read = queued(file=[corpus(), corpus()]), formats.read_each

    def failing(*given, **options):
        yield next(read(*given, **options))
        limits.check_count(limits.FILES + 1)

    monkeypatch.setattr(formats, "read_each", failing)
    perform(run.pk)
    run.refresh_from_db()
    assert (run.state, run.error[:19], titles()) == ("failed", "There are more than", [])


def test_a_cancelled_import_says_what_it_added_and_can_be_continued(queued, client, meanwhile):
    run = queued(annotator="manager", separate=True)
    meanwhile(1, lambda: cancel(run=run))
    perform(run.pk)
    page = client.get(f"/imports/{run.pk}/").text
    assert titles() == NAMES[:1]
    assert "It stopped after 1 of 3." in page
    assert "Added 1 document." in page
    assert "began to import layers" in str(run.project.audit_entries.first())
    for _twice in range(2):
        client.post(f"/imports/{run.pk}/")
        perform(run.pk)
    assert titles() == NAMES
    assert "Added 3 layers." in client.get(f"/imports/{run.pk}/").text


@pytest.mark.parametrize("fault", [Killed(), OSError()], ids=["killed", "crashed"])
def test_another_attempt_goes_on_after_the_last_document(queued, client, monkeypatch, fault):
    run, add_layer = queued(gold=True, separate=True), Importer._add_layer

    def failing(importer, *given):
        step = add_layer(importer, *given)
        return fail(fault) if importer.steps else step

    with monkeypatch.context() as patched:
        patched.setattr(Importer, "_add_layer", failing)
        try:
            perform(run.pk)
        except Killed:
            Run.objects.update(heartbeat=F("heartbeat") - 2 * SILENCE)
            recovery.sweep()
    assert titles() == NAMES[:1]
    monkeypatch.setattr(formats, "read_each", lambda *given, **options: fail(AssertionError()))
    perform(run.pk)
    report = client.get(f"/api/v1/runs/{run.pk}/result/").json()
    assert [one["title"] for one in report["documents"]] == titles() == NAMES
    assert [one.golds.count() for one in Document.objects.all()] == [1, 1, 1]


def test_gold_is_listed_although_its_worker_died_just_after_storing_it(queued, monkeypatch):
    run = queued(gold=True)
    with monkeypatch.context() as patched:
        patched.setattr("annotator.agreement.tallies._recount", lambda document: fail(Killed()))
        with pytest.raises(Killed):
            perform(run.pk)
    assert titles() == NAMES[:1]
    Run.objects.update(state="queued")
    perform(run.pk)
    derived = Document.objects.exclude(outline=None).exclude(listing=None).exclude(tally=None)
    assert derived.count() == len(NAMES)


def test_an_attempt_that_was_taken_over_adds_nothing_more(queued, meanwhile):
    run = queued(separate=True)

    def take_over():
        Run.objects.update(heartbeat=F("heartbeat") - 2 * SILENCE)
        recovery.sweep()
        perform(run.pk)

    meanwhile(1, take_over)
    perform(run.pk)
    run.refresh_from_db()
    assert (titles(), run.state) == (NAMES, "done")


def test_a_long_import_lets_other_runs_go_first(queued, monkeypatch):
    run = queued()
    queued()
    monkeypatch.setattr(tasks, "_SECONDS_BEFORE_GIVING_WAY", -1)
    perform(run.pk)
    run.refresh_from_db()
    assert (titles(), run.state, run.attempts) == (NAMES[:1], "queued", 0)


def test_what_others_write_meanwhile_is_followed_and_kept(queued, client, meanwhile, author):
    run = queued(annotator="author")
    by = {"project": run.project, "user": run.requested_by}
    second = import_text(**by, title=NAMES[1], content=STORIES[1].text.content)
    third = []

    def correct():
        seen = {"document": second, "user": run.requested_by, "revision": second.revision.pk}
        correct_spelling(**seen, words="कल", replacement="परसों")

    def add_and_tag():
        document = import_text(**by, title=NAMES[2], content=STORIES[2].text.content)
        third.append(start_layer(document=document, user=author)[0])
        edit(third[0], "add_mention", spans=[[0, 2]], text="कल", type="PERSON")

    meanwhile(1, correct)
    meanwhile(2, add_and_tag)
    perform(run.pk)
    assert sorted(titles()) == sorted(NAMES)
    assert selectors.current(second.layers.get()).mentions[0].spans == ((6, 10),)
    assert len(selectors.current(third[0]).mentions) == 1
    [problem] = client.get(f"/api/v1/runs/{run.pk}/result/").json()["problems"]
    assert "author already has a layer" in problem


def test_an_import_ends_when_its_manager_is_one_no_more(queued, meanwhile, project, reviewer):
    run = queued()
    set_role(project=project, user=run.requested_by, username="reviewer", role="manager")
    demoted = {"project": project, "user": reviewer, "username": "manager", "role": "annotator"}
    meanwhile(0, lambda: set_role(**demoted))
    perform(run.pk)
    run.refresh_from_db()
    assert (titles(), run.error) == (NAMES[:1], "Only a manager of this project can do that.")


def test_a_slow_file_is_read_once_and_previewed_before_it_is_added(client, project, meanwhile):
    def add():
        book = SimpleUploadedFile("नाव.txt", BOOK.encode())
        url = client.post(f"/projects/{project.pk}/add/", {"preview": "", "file": book}).url
        return url, ImportRun.objects.latest("pk")

    def confirm(url, run):
        client.post(url, {"chapters": "on", "clean": "reference numbers"})
        perform(run.pk)

    url, run = add()
    Run.objects.update(created_at=F("created_at") - timedelta(minutes=1))
    assert "No worker is running" in client.get(url).text
    perform(run.pk)
    assert client.get(f"/runs/{run.pk}/")["HX-Refresh"] == "true"
    assert f'href="{url}"' in client.get(f"/projects/{project.pk}/").text
    assert "into 3 chapters" in client.get(url).text
    assert "नाव: अध्याय 2" in client.post(url, {"preview": "", "chapters": "on"}).text
    assert titles() == []
    meanwhile(1, lambda: cancel(run=run))
    confirm(url, run)
    assert titles() == ["नाव: अध्याय 1"]
    url, run = add()  # in place of continuing
    perform(run.pk)
    confirm(url, run)
    assert list(project.works.get().documents.values_list("position", flat=True)) == [1, 2, 3]
    assert "[1]" not in Document.objects.last().revision.content


def test_the_api_previews_a_slow_file_and_keeps_nothing(client, project):
    url = f"/api/v1/projects/{project.pk}/documents/preview/"
    [result] = client.post(url, {"file": corpus()}).json()["results"]
    assert [one["title"] for one in result["documents"]] == NAMES
    assert (Run.objects.exists(), titles()) == (False, [])


def test_a_zip_weighs_what_it_unpacks_to(monkeypatch):
    def zipped(name, size):
        zips.pack([(name, b"a" * size)], stream := BytesIO())
        return [Source("a.zip", stream.getvalue())]

    monkeypatch.setattr(sizes, "BYTES", 1000)
    cases = (zipped("a.txt", 1000), zipped("a.txt", 1001), zipped("a.pdf", 1))
    assert list(map(sizes.is_slow_to_read, cases)) == [False, True, True]


@pytest.mark.parametrize("route", ["?to=conll2012", "everything/?to=brat", "cast/"])
def test_a_program_gets_the_same_file_whatever_its_size(gold, client, project, monkeypatch, route):
    url = f"/api/v1/projects/{project.pk}/export/{route}"
    large = client.get(url)
    content = b"".join(large.streaming_content)
    monkeypatch.setattr(sizes, "EXPORTED_DOCUMENTS", 10)
    small = client.get(url)
    assert (content, int(large["Content-Length"])) == (small.content, len(small.content))
    for header in ("Content-Type", "Content-Disposition", "Paatra-Notes"):
        assert large[header] == small[header]
    assert not ExportRun.objects.exists()


def test_an_export_is_made_once_and_kept_for_a_time(gold, client, project):
    url = f"/projects/{project.pk}/export/everything/?to=conll2012"
    page = client.get(url).url
    assert client.get(url).url == page
    run = ExportRun.objects.get()
    assert client.get(f"{page}file/").status_code == 409
    perform(run.pk)
    assert "no place for entity types" in client.get(page).text
    assert ZipFile(BytesIO(client.get(f"{page}file/").getvalue())).namelist()[0] == "gold.conll"
    recovery.sweep()
    assert client.get(f"/api/v1/runs/{run.pk}/result/?notes").json()["notes"]
    Run.objects.update(finished_at=F("finished_at") - KEPT)
    recovery.sweep()
    assert (client.get(page).status_code, TemporaryPart.objects.exists()) == (404, False)


@pytest.mark.parametrize("change", ["blind", "demoted", "restored"])
def test_a_stored_file_is_refused_when_it_is_hidden_or_gone(gold, client, manager, author, change):
    project = gold.document.project
    other = import_text(project=project, user=manager, title="नई", content="राम आया।")
    start_layer(document=other, user=author)
    route = "" if change == "blind" else "everything/"
    run = client.post(f"/api/v1/projects/{project.pk}/export/{route}").json()["id"]
    perform(run)
    result = f"/api/v1/runs/{run}/result/"
    later = import_text(project=project, user=manager, title="बाद", content="सीता आई।")
    start_layer(document=later, user=manager)
    assert client.get(result).status_code == 200
    if change == "blind":
        start_layer(document=gold.document, user=manager)
    elif change == "demoted":
        project.memberships.filter(user=manager).update(role="reviewer")
    else:
        TemporaryPart.objects.all().delete()
    assert [client.get(result + query).status_code for query in ("", "?notes")] == [409, 409]
    assert "Export it again." in client.get(f"/exports/{run}/").text


@pytest.mark.django_db(transaction=True)
def test_a_backup_leaves_the_files_out(queued, tmp_path):
    queued()
    tables = write_backup(tmp_path / "backup.zip").tables
    assert TemporaryPart.objects.exists()
    assert tables["jobs.temporarypart"].rows == 0 < tables["exchange.importrun"].rows
