import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="CatalogueEdition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Fighter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, unique=True, verbose_name="name")),
                ("key", models.TextField(editable=False, unique=True)),
                ("slug", models.SlugField(allow_unicode=True, max_length=100, unique=True)),
                ("set_name", models.CharField(blank=True, max_length=80, verbose_name="set")),
                ("recipe", models.CharField(blank=True, max_length=200, verbose_name="recipe")),
                (
                    "tournament_legal",
                    models.BooleanField(default=False, verbose_name="tournament legal"),
                ),
                ("special", models.CharField(blank=True, max_length=40, verbose_name="special")),
                ("biography", models.TextField(blank=True, verbose_name="biography")),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("catalogue", "Published"),
                            ("house", "Badge Brawlers"),
                            ("homemade", "Home-made"),
                        ],
                        default="homemade",
                        max_length=12,
                    ),
                ),
                ("recipe_replaced", models.BooleanField(default=False)),
                (
                    "changed_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["key"],
            },
        ),
    ]
