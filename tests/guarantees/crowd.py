"""Run inside an installation: eight processes edit one outline at once, through the admin."""

import json
import multiprocessing
import random

from django.contrib.auth.models import User
from django.db import connections
from django.test import Client
from django.urls import reverse

from readpaths.actions.outline import steps_of
from tests.factories import make_article, make_path

PROCESSES, ROUNDS = 8, 6


def edit(seed, path, article):
    chance = random.Random(seed)
    client = Client(raise_request_exception=False, headers={"host": "localhost"})
    client.force_login(User.objects.get())
    stages = list(path.stages.values_list("uuid", flat=True))

    def post(name, *ids, **data):
        return client.post(reverse(f"admin:{name}", args=[path.pk, *ids]), data).status_code

    answers = []
    for _ in range(ROUNDS):
        step = chance.choice(list(steps_of(path).values_list("uuid", flat=True)))
        answers += [
            post("outline_add_step", chance.choice(stages), article=article.pk),
            post("outline_move_step", step, stage=chance.choice(stages)),
            post("outline_move_stage", chance.choice(stages)),
        ]
    return [*answers, post("path_publish", languages=["en", "id"])]


def main():
    User.objects.create_superuser("admin")
    article = make_article(live=True)
    path = make_path(stages=[[article]] * 3)
    connections.close_all()
    with multiprocessing.get_context("fork").Pool(PROCESSES) as pool:
        answers = pool.starmap(edit, [(seed, path, article) for seed in range(PROCESSES)], 1)
    stages = [(s.order, [step.order for step in s.steps.all()]) for s in path.stages.all()]
    print(json.dumps({"answers": answers, "stages": stages}))
