from django.apps import AppConfig, apps
from django.conf import settings
from django.db.models.signals import post_delete, post_migrate, pre_save
from django.utils.translation import gettext_lazy as _


class ReadpathsConfig(AppConfig):
    name = "readpaths"
    verbose_name = _("Reading paths")

    def ready(self) -> None:
        from articles.actions import schedule
        from articles.signals import (
            draft_changed,
            listen,
            live_moved,
            mark_changing,
            public_changed,
        )
        from readpaths.actions import mentions
        from readpaths.actions.access import end_access
        from readpaths.actions.changes import list_changes
        from readpaths.actions.comments import commented
        from readpaths.actions.derived import refresh_live_paths
        from readpaths.actions.publish import release_path, withdraw_path
        from readpaths.actions.webhooks import queue_deliveries
        from readpaths.exchange.table_fields import declare_columns
        from readpaths.jobs import emails
        from readpaths.models import Article, Path
        from readpaths.roles import reset_roles
        from readpaths.search import draft_index, index

        declare_columns()
        # In this order: the index reads the visible steps that the first one works out.
        listen(public_changed, refresh_live_paths)
        listen(public_changed, index.follow_changes)
        listen(public_changed, list_changes)
        draft_changed.connect(mentions.follow_edit)
        listen(draft_changed, draft_index.follow_draft)
        post_delete.connect(draft_index.forget_draft, sender=Article)
        listen(live_moved, mentions.follow_live)
        listen(live_moved, queue_deliveries)
        listen(mark_changing, emails.queue_hand_over)
        listen(commented, emails.queue_comment)
        schedule.register(Path, schedule.Publisher(release_path, withdraw_path))
        pre_save.connect(end_access, sender=settings.AUTH_USER_MODEL)
        # After the last app that has models of interest, when all their permissions exist.
        post_migrate.connect(reset_roles, sender=apps.get_app_config("sessions"))
