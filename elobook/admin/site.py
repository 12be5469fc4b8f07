"""The admin site, which is `django.contrib.admin.site`."""

from django.conf import settings

from elobook.accounts.site import GuardedAdminSite


class RegistryAdminSite(GuardedAdminSite):
    site_header = site_title = settings.FEDERATION_NAME
