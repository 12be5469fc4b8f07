"""The Django project and its four doors: admin, pages, API and commands."""
