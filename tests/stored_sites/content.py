"""What the stored site holds. Add to it freely, but `visit` must pass on the older sites too."""

import datetime
from collections import Counter

from django.utils import timezone

from articles.actions.images import add_image
from articles.actions.items import delete, update
from articles.actions.publish import publish_articles
from articles.actions.schedule import schedule_publish
from articles.actors import SYSTEM
from articles.languages import on_site
from readpaths.actions.comments import reply, start_thread
from readpaths.actions.counts import Reported, add_counts
from readpaths.actions.glossary import edit_glossary
from readpaths.actions.outline import steps_of, update_step
from readpaths.actions.publish import publish_path
from readpaths.actions.redirects import add_redirect
from readpaths.actions.site import update_site
from readpaths.actions.tokens import create_token
from readpaths.actions.webhooks import add_webhook
from tests import factories, links
from tests.pictures import upload

PASSWORD = "steeped-for-three-minutes"
GONE = "https://example.org/kettles"
DECADES = datetime.timedelta(days=50 * 365)


def fill():
    """Returns what is made up anew each time, and so has to be written down."""
    editor = factories.make_member("Editor", username="editor", password=PASSWORD)
    factories.make_translator("id", username="translator").totpdevice_set.create(name="Phone")
    update_site(SYSTEM, {"name": {"en": "The Tea Shelf", "id": "Rak Teh"}})
    image = add_image(SYSTEM, upload(name="leaves.png"), "Dry leaves")
    leaves = _hosted_article(image)
    step = _curate(_path(leaves), leaves, image)
    links.found(GONE, cause="missing", code=404)
    update(SYSTEM, leaves, {"title": {"en": "Choosing whole leaves"}})
    schedule = schedule_publish(SYSTEM, leaves, timezone.now() + DECADES)
    update(SYSTEM, leaves, {"title": {"en": "Choosing leaves, a later draft"}})
    add_webhook(SYSTEM, "https://example.org/hook", ["path.unpublished"])
    # Last, so that it has the highest id.
    deleted = factories.make_article("Tea bags")
    facts = {
        "token": create_token(SYSTEM, editor, "publish", "Stored site", DECADES),
        "image": image.url,
        "scheduled_at": schedule.at.isoformat(),
        "deleted_id": deleted.pk,
        "curated_step": step,
    }
    delete(SYSTEM, deleted)
    return facts


def _hosted_article(image):
    titles = {"en": "Choosing leaves", "id": "Memilih daun", "ja": "茶葉を選ぶ"}
    return factories.make_article(
        {code: titles[code] for code in on_site(titles)},
        slug="leaves",
        body={"en": f"Oolong unfurls slowly.\n\n![Dry leaves]({image.url})", "id": "Pelan saja."},
        category=factories.make_category(),
        author=factories.make_author(),
    )


def _path(leaves):
    kettle = factories.make_article("Kettles", url={"en": GONE}, minutes=4)
    title = {"en": "Brewing tea", "id": "Menyeduh teh"}
    guide = factories.make_guide("Drinks")
    path = factories.make_path(title, [[leaves], [kettle]], slug="tea", guide=guide, live=True)
    publish_path(SYSTEM, update(SYSTEM, path, {"slug": "brewing"}))
    publish_articles(SYSTEM, [update(SYSTEM, leaves, {"summary": {"en": "Start with one."}})])
    return path


def _curate(path, leaves, image):
    """What the first release could not store. Returns the id of the step that has most of it."""
    step = str(steps_of(path).get(article__slug="kettles").uuid)
    update_step(SYSTEM, path, step, {"optional": True})
    publish_path(SYSTEM, update(SYSTEM, path, {"cover": image.url}))
    publish_articles(SYSTEM, [update(SYSTEM, leaves, {"tags": ["Oolong"]})])
    add_redirect(SYSTEM, "/2019/leaves.html", leaves)
    edit_glossary(SYSTEM, "id", {"kettle": "ketel"})
    reply(SYSTEM, start_thread(SYSTEM, path, "Is this needed?", part=step), "It is optional.")
    update_site(SYSTEM, {"count_readers": True})
    add_counts(Counter({Reported(path.pk, timezone.localdate(), "en", step, "opened"): 7}))
    return step
