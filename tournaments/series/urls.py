from django.urls import URLPattern, include, path

PUBLIC: list[URLPattern] = []

DESK: list[URLPattern] = []

ALL_SERIES = [path("<slug:slug>/", include(DESK))]
