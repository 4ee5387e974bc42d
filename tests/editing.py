"""Uses the admin's forms as a browser does."""

from bs4 import BeautifulSoup
from django.test import Client
from django.urls import reverse

from tests.factories import make_member, make_user


def admin_url(item, view="change"):
    """Of a row's screen, or given a model, of its list or its add form."""
    args = [] if isinstance(item, type) else [item.pk]
    return reverse(f"admin:{item._meta.app_label}_{item._meta.model_name}_{view}", args=args)


def client_with(*permissions):
    return client_of(make_user(*permissions))


def client_as(role):
    return client_of(make_member(role))


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def log_in(client, username, password, **options):
    return client.post("/admin/login/", {"username": username, "password": password}, **options)


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def inputs(response):
    """What the page's form would send if it were left alone."""
    data = {}
    for tag in soup(response).select("#item-form [name]:not(button, [disabled])"):
        if tag.name == "textarea":
            data[tag["name"]] = tag.text.removeprefix("\n").replace("\n", "\r\n")
        elif tag.get("type") == "checkbox":
            if tag.has_attr("checked"):
                data[tag["name"]] = tag.get("value", "on")
        else:
            chosen = tag.select_one("[selected]") or tag.find("option") or tag
            data[tag["name"]] = chosen.get("value", "")
    return data


def submit(client, url, changes):
    return client.post(url, inputs(client.get(url)) | changes, follow=True)


def messages(response):
    return [tag.text.strip() for tag in soup(response).select(".message") if tag.text]


def listed(response):
    return [tag.text for tag in soup(response).select("#result_list a.item")]
