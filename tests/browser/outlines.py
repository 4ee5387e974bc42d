"""Finds and works the parts of the outline screen."""

from django.urls import reverse
from playwright.sync_api import expect

from readpaths.actions.outline import steps_of


def visit(page, path):
    page.goto(reverse("admin:path_outline", args=[path.pk]))
    return page


def step(path, slug):
    return steps_of(path).get(article__slug=slug)


def row(page, path, slug):
    return page.locator(f'[data-step="{step(path, slug).uuid}"]')


def stage(page, number):
    return page.locator("[data-stage]").nth(number - 1)


def handle(item):
    return item.locator("[data-drag-handle]").first


def press(item, name):
    item.get_by_role("button", name=name, exact=True).first.click()


def wait_until_saved(page):
    expect(page.locator("[data-save-state]")).to_have_attribute("data-save-state", "saved")


def expect_titles(page, *titles):
    expect(page.locator("li [data-name]")).to_have_text(list(titles))
