"""Adds, changes and removes redirects. They have no drafts, so each takes effect at once."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.encoding import uri_to_iri
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from articles.actors import Actor
from articles.errors import Invalid, Missing, Refused, invalid
from articles.languages import require_language
from articles.models import Article
from articles.models.content import validate_web_url
from articles.publishing.slugs import known_as
from articles.publishing.version import lock_site, renew_version
from readpaths.actions.documents.shared import listing
from readpaths.formats.files import Unreadable
from readpaths.formats.redirect_lists import ListedRedirect, read_redirects
from readpaths.live.redirects import end_of, has_page, makes_loop
from readpaths.models import Path, Redirect

_LONGEST_ADDRESS = 2000
# One slash, as browsers take "//" and "/\" for the start of another site's address.
_LOCAL = re.compile(r"/(?![/\\])[^\x00-\x1f\x7f\ud800-\udfff]*")
_PATTERN = re.compile(r"\*|/:[a-z]")

_INVALID = gettext_lazy("These old addresses are not valid: %(names)s.")
_CONTESTED = gettext_lazy("Another article had these old addresses first: %(names)s.")
_EDITED = gettext_lazy("These redirects stay as an editor left them: %(names)s.")
_FORBIDDEN = gettext_lazy("Your account may not add these redirects: %(names)s.")
_SHADOWED = gettext_lazy("These old addresses are pages of this site, and stay so: %(names)s.")

Target = Article | Path | str
# An address, the article that had it, and the language that it was in.
Claim = tuple[str, Article, str]


@dataclass
class ImportedRedirects:
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    # Each line that was left out, and why.
    warnings: list[str] = field(default_factory=list)


@transaction.atomic
def add_redirect(actor: Actor, address: str, target: Target, language: str = "") -> Redirect:
    actor.require("add", Redirect)
    lock_site()
    return _save(_checked(address, target, language))


@transaction.atomic
def change_redirect(
    actor: Actor,
    redirect: Redirect,
    address: str,
    target: Target,
    language: str = "",
    *,
    seen: str | None = None,
) -> Redirect:
    actor.require("change", Redirect)
    lock_site()
    former, wanted = _current(redirect, seen), _checked(address, target, language)
    wanted.pk = former.pk
    _save(wanted, is_new_address=wanted.key != former.key)
    if wanted.key != former.key:
        Redirect.objects.create(address=former.address, key=former.key, is_removed=True)
    return wanted


@transaction.atomic
def remove_redirect(actor: Actor, redirect: Redirect, *, seen: str | None = None) -> None:
    actor.require("delete", Redirect)
    lock_site()
    former = _current(redirect, seen)
    Redirect(pk=former.pk, address=former.address, key=former.key, is_removed=True).save()
    renew_version()


@transaction.atomic
def import_redirects(actor: Actor, data: bytes, *, overwrite: bool = False) -> ImportedRedirects:
    """Takes the lines that it can. Only `overwrite` undoes what is there, or was removed."""
    actor.require("add", Redirect)
    if overwrite:
        actor.require("change", Redirect)
    try:
        lines = read_redirects(data)
    except Unreadable as error:
        raise invalid("/text", str(error)) from error
    lock_site()
    result, taken = ImportedRedirects(), set[str]()
    for line in lines:
        try:
            with transaction.atomic():
                _import_line(line, result, taken, overwrite=overwrite)
        except Invalid as error:
            result.warnings.append(f"{_('Line %(line)s') % {'line': line.line}}: {error}")
    return result


@transaction.atomic
def keep_addresses(actor: Actor, claims: Iterable[Claim], imported: Container[int]) -> list[str]:
    """For an import of articles: gives each claim a redirect.

    The first claim to an address wins. What an editor decided stays, and so does what an article
    from outside `imported` has. Returns warnings.
    """
    actor.require("change", Article)
    lock_site()
    left_out: dict[StrOrPromise, list[str]] = defaultdict(list)
    wanted = _claimed(claims, left_out)
    known, new = Redirect.objects.in_bulk(wanted, field_name="key"), []
    for key, redirect in wanted.items():
        former = known.get(key)
        if former and former.target == redirect.target:
            continue
        if former and not former.is_imported:
            left_out[_EDITED].append(former.address)
        elif former and former.article_id not in imported and former.item:
            left_out[_CONTESTED].append(former.address)
        elif redirect.item and redirect.item.is_live and not actor.may("add", Redirect):
            left_out[_FORBIDDEN].append(redirect.address)
        else:
            redirect.pk, redirect.is_imported = former.pk if former else None, True
            new.append(redirect)
    if new:
        Redirect.objects.filter(pk__in=[each.pk for each in new if each.pk]).delete()
        Redirect.objects.bulk_create(new, batch_size=500)
        renew_version()
    left_out[_SHADOWED] = [each.address for each in new if _is_shadowed(each)]
    return [str(why) % {"names": listing(names)} for why, names in left_out.items() if names]


def _claimed(
    claims: Iterable[Claim], left_out: dict[StrOrPromise, list[str]]
) -> dict[str, Redirect]:
    wanted: dict[str, Redirect] = {}
    for address, article, language in claims:
        try:
            redirect = _checked(address, article, language)
        except Invalid:
            left_out[_INVALID].append(address[:100])
        else:
            if wanted.setdefault(redirect.key, redirect).article != article:
                left_out[_CONTESTED].append(redirect.address)
    return wanted


def _is_shadowed(redirect: Redirect) -> bool:
    """It is no news that the front page is ours, or that an article has kept its address."""
    slug = redirect.address.rstrip("/").rpartition("/")[2]
    if not slug or not has_page(redirect.address):
        return False
    return known_as(Article.kind(), slug) != redirect.article_id


def _import_line(
    line: ListedRedirect, result: ImportedRedirects, taken: set[str], *, overwrite: bool
) -> None:
    if line.problem:
        raise invalid("", line.problem)
    wanted = _checked(line.address, line.url, "")
    former = Redirect.objects.filter(key=wanted.key).first()
    if former and not former.is_removed and _lead_alike(former, wanted):
        result.unchanged += 1
    elif former and former.is_removed and not overwrite:
        raise invalid("", _("The redirect from %(address)s was removed.") % {"address": former})
    elif former and overwrite and wanted.key not in taken:
        wanted.pk = former.pk
        _save(wanted)
        result.changed += 1
    else:
        _save(wanted)
        result.added += 1
    taken.add(wanted.key)


def _lead_alike(former: Redirect, wanted: Redirect) -> bool:
    return former.url == wanted.url or (end_of(former) or "") == end_of(wanted)


def _current(redirect: Redirect, seen: str | None) -> Redirect:
    current = Redirect.objects.in_force().filter(pk=redirect.pk).first()
    if current is None:
        raise Missing(_("It does not exist, or has just been deleted."))
    if seen not in (None, current.fingerprint):
        message = _("Nothing was changed, as someone has just made %(address)s lead to %(target)s.")
        raise Refused(message % {"address": current, "target": current.target_name})
    return current


def _save(redirect: Redirect, *, is_new_address: bool = True) -> Redirect:
    """The caller's transaction takes it back if it makes a loop."""
    names = {"address": redirect.address}
    other = Redirect.objects.filter(key=redirect.key).first()
    if other and other.pk != redirect.pk:
        if not other.is_removed:
            raise invalid("/address", _("There is a redirect from %(address)s already.") % names)
        other.delete()
    redirect.save()
    if is_new_address and has_page(redirect.address):
        raise invalid("/address", _("This site has its own page at %(address)s.") % names)
    if makes_loop(redirect):
        message = _("That would make a loop: readers of %(address)s would never reach a page.")
        raise invalid("/url", message % names)
    renew_version()
    return redirect


def _checked(address: str, target: Target, language: str) -> Redirect:
    if language:
        require_language(language, "/language")
    address = _old_address(address)
    redirect = Redirect(address=address, key=Redirect.key_of(address))
    if isinstance(target, str):
        redirect.url = _target_url(target)
    else:
        setattr(redirect, target.kind(), target)
        redirect.language = language
    return redirect


def _old_address(text: str) -> str:
    """Of a whole URL, as lists from search engines have them, only what follows the host."""
    address = re.sub(r"(?i)^https?://[^/?#]*/?", "/", text.strip())
    if _LOCAL.fullmatch(address):
        address = uri_to_iri(address).removesuffix("?")
    is_plain = {".", ".."}.isdisjoint(address.partition("?")[0].split("/"))
    if len(address) > _LONGEST_ADDRESS or not (_LOCAL.fullmatch(address) and is_plain):
        raise invalid("/address", _("Enter an address that starts with a slash, like /old/page/."))
    if "#" in address:
        raise invalid("/address", _("Leave out the part from # on, which browsers do not send."))
    if _PATTERN.search(address):
        raise invalid("/address", _("A redirect is for one address, and takes no * or :name."))
    return address


def _target_url(text: str) -> str:
    # Under either scheme, or a loop could pass through this site unseen.
    host = re.escape(urlsplit(settings.BASE_URL).netloc)
    url = re.sub(rf"(?i)^https?://{host}(/|$|(?=[?#]))", "/", text.strip())
    message = _("Enter an address that starts with a slash, http:// or https://.")
    if len(url) > _LONGEST_ADDRESS or not url.isprintable():
        raise invalid("/url", message)
    try:
        if not _LOCAL.fullmatch(url):
            validate_web_url(url)
    except ValidationError:
        raise invalid("/url", message) from None
    return url
