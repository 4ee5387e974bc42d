"""Finds and works the parts of the outline screen."""

import time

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


def choose(item, name):
    """From the menu of a step or a stage."""
    press(item, "Actions")
    item.page.get_by_role("menu").get_by_text(name, exact=True).click()


def drag_by_finger(source, target):
    touch = source.page.context.new_cdp_session(source.page)
    start, end = source.bounding_box(), target.bounding_box()
    # Lifted at speed, a finger flings, and the next tap only stops that. So it rests first.
    # Chromium takes the speed from the events' times, which a busy machine must not choose.
    moves = [("touchStart", [start]), ("touchMove", [end]), ("touchMove", [end]), ("touchEnd", [])]
    began = time.time() - 0.9
    for index, (kind, boxes) in enumerate(moves):
        points = [{"x": box["x"] + 10, "y": box["y"] + 10} for box in boxes]
        event = {"type": kind, "touchPoints": points, "timestamp": began + index * 0.3}
        touch.send("Input.dispatchTouchEvent", event)


def wait_until_saved(page):
    expect(page.locator("[data-save-state]")).to_have_attribute("data-save-state", "saved")


def expect_titles(page, *titles):
    expect(page.locator("li [data-name]")).to_have_text(list(titles))
