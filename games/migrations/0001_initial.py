import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.models.lab
import games.models.played


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="LabRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.SlugField(default=games.models.lab.new_run_code, unique=True)),
                ("kind", models.SlugField(db_index=False)),
                ("question", models.CharField(db_index=True, max_length=64)),
                ("asked", models.JSONField(default=dict)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                            ("out_of_time", "Out of time"),
                            ("failed", "Interrupted"),
                        ],
                        default="running",
                        max_length=12,
                    ),
                ),
                ("bench", models.PositiveSmallIntegerField(blank=True, null=True, unique=True)),
                ("percent_done", models.PositiveSmallIntegerField(default=0)),
                ("minutes_allowed", models.PositiveSmallIntegerField()),
                ("report", models.JSONField(blank=True, null=True)),
                ("refusal", models.TextField(blank=True)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("heard_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="PlayedGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.SlugField(default=games.models.played.new_code, unique=True)),
                ("kind", models.SlugField(db_index=False)),
                ("notation", models.PositiveSmallIntegerField(default=1)),
                ("setup", models.JSONField()),
                ("real_dice", models.BooleanField(default=False)),
                ("casual", models.BooleanField(default=True)),
                ("version", models.PositiveIntegerField(default=1)),
                ("turn", models.PositiveIntegerField(default=1)),
                ("draft", models.JSONField(blank=True, null=True)),
                ("taken_back", models.PositiveIntegerField(default=0)),
                ("record", models.JSONField(blank=True, null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("changed_at", models.DateTimeField(auto_now=True)),
            ],
        ),
        migrations.CreateModel(
            name="GameStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("decision", models.JSONField()),
                ("numbers", models.JSONField(blank=True, default=list)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="games.playedgame",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("game", "number"), name="one_step_of_each_number"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="GameSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=120)),
                ("bot", models.CharField(blank=True, max_length=40)),
                ("token", models.CharField(blank=True, max_length=64)),
                (
                    "invitation",
                    models.CharField(default=games.models.played.new_token, max_length=64),
                ),
                ("proven", models.BooleanField(default=False)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.playedgame",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("game", "number"), name="one_seat_of_each_number"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("bot", ""), ("token", ""), _connector="OR"),
                        name="seat_has_one_holder",
                    ),
                ],
            },
        ),
    ]
