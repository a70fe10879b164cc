from django import forms
from django.utils.translation import gettext_lazy as _


class RestoreForm(forms.Form):
    file = forms.FileField(
        label=_("The event's file"),
        widget=forms.FileInput(attrs={"accept": ".json,application/json"}),
    )
    slug = forms.CharField(
        label=_("End of the web address"),
        required=False,
        help_text=_("Leave it blank to keep the old one, which printed links and QR codes need."),
    )
