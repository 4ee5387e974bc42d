"""Own apps for a site: the manual's example, and one that uses much of Django."""

import re
from pathlib import Path

MANUAL = Path(__file__).parents[1] / "docs/extending.md"

SHOP = {
    "shop/__init__.py": "",
    "shop/migrations/__init__.py": "",
    "shop/models.py": """
from django.db import models

class Tag(models.Model):
    name = models.CharField(max_length=50)
    # Named like a language column of ours.
    name_en = models.CharField(max_length=50, blank=True)
    name_fr = models.CharField(max_length=50, blank=True)
    def __str__(self):
        return self.name

class Course(models.Model):
    title = models.CharField(max_length=50)
    slug = models.SlugField(primary_key=True)
    password = models.CharField(max_length=50, blank=True, help_text="For the video call.")
    article = models.ForeignKey("articles.Article", models.PROTECT, null=True, blank=True)
    main_tag = models.ForeignKey(Tag, models.PROTECT, "+", null=True, blank=True)
    tags = models.ManyToManyField(Tag, blank=True)
    price = models.DecimalField(max_digits=6, decimal_places=2, default=0)
    for_two = models.GeneratedField(
        expression=models.F("price") * 2, db_persist=True,
        output_field=models.DecimalField(max_digits=7, decimal_places=2),
    )
    length = models.DurationField(null=True, blank=True)
    opens = models.DateField(null=True, blank=True)
    starts = models.DateTimeField(null=True, blank=True)
    is_open = models.BooleanField(default=True)
    def __str__(self):
        return self.title
    def get_absolute_url(self):
        return "/shop/"

class Seat(models.Model):
    course = models.ForeignKey(Course, models.CASCADE)
    name = models.CharField(max_length=50)
    has_paid = models.BooleanField(default=False)

class Handout(models.Model):
    course = models.ForeignKey(Course, models.CASCADE)
    file = models.FileField()
""",
    "shop/admin.py": """
from django.contrib import admin
from shop.models import Course, Handout, Seat, Tag

class Seats(admin.TabularInline):
    model, extra = Seat, 1

class Handouts(admin.StackedInline):
    model, extra = Handout, 1

admin.site.register(Tag)

@admin.register(Course)
class CourseAdmin(admin.ModelAdmin):
    list_display = ["title", "price", "opens", "is_open"]
    list_editable, list_filter, date_hierarchy = ["price"], ["is_open"], "opens"
    actions, inlines = ["delete_selected"], [Seats, Handouts]
    filter_horizontal, autocomplete_fields = ["tags"], ["article"]
    prepopulated_fields = {"slug": ["title"]}
""",
    "shop/urls.py": """
from django.shortcuts import render
from django.urls import path

urlpatterns = [path("shop/", lambda request: render(request, "shop/front.html"))]
""",
    "shop/templates/shop/front.html": (
        "{% load static %}{% static 'shop/shop.css' %} Hello, {{ user }}. {% csrf_token %}"
    ),
    "shop/static/shop/shop.css": "p { color: teal }",
    "shop/management/commands/count_courses.py": """
from django.core.management import BaseCommand
from shop.models import Course

class Command(BaseCommand):
    def handle(self, **options):
        self.stdout.write(f"{Course.objects.count()} courses")
""",
}


def example():
    page = MANUAL.read_text()
    files = dict(re.findall(r'^```\w+ title="(.+?)"\n(.*?)^```', page, re.DOTALL | re.MULTILINE))
    return files | dict.fromkeys(re.findall(r"`(notes/\S*__init__\.py)`", page), "")


def add_app(installation, files):
    name = min(files).partition("/")[0]
    for path, text in files.items():
        file = installation.folder / "data/apps" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    listed = installation.variables.get("READPATHS_APPS", "")
    installation.variables["READPATHS_APPS"] = f"{listed} {name}"
    installation.run("makemigrations", name)
