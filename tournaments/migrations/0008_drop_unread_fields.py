from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_matches_set_apart")]

    operations = [
        migrations.RemoveField(model_name="match", name="published"),
        migrations.RemoveField(model_name="entry", name="joined_at"),
        migrations.RemoveField(model_name="scorecard", name="handed_in_at"),
    ]
