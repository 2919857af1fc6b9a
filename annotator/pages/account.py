"""These pages let a person log in, change their password and manage their tokens."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotator import logins
from annotator.accounts import passwords, tokens
from annotator.accounts.models import User
from annotator.pages.base import Request, is_resent, refusals_on, submitted
from annotator.pages.forms import PlainForm

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def _password(label: "StrOrPromise", kind: str, hint: "StrOrPromise" = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": f"{kind}-password"})
    return forms.CharField(label=label, strip=False, widget=widget, help_text=hint)


class LoginForm(PlainForm, AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": gettext_lazy("The username or the password is wrong. Capitals count.")
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.fields["username"].label = _("Username")


class NewPasswordForm(PlainForm):
    password = _password(
        gettext_lazy("New password"),
        "new",
        gettext_lazy("At least 8 characters, and not a common one."),
    )
    again = _password(gettext_lazy("The same again"), "new")

    def clean_again(self) -> None:
        if self.cleaned_data["again"] != self.cleaned_data.get("password"):
            raise forms.ValidationError(_("The two passwords differ."))


class ChangePasswordForm(NewPasswordForm):
    old_password = _password(gettext_lazy("Present password"), "current")
    field_order = ("old_password",)


class TokenForm(PlainForm):
    name = forms.CharField(
        label=gettext_lazy("Name"),
        max_length=100,
        help_text=gettext_lazy("What it is for, so that you know it later."),
    )
    days = forms.IntegerField(
        label=gettext_lazy("Days until it expires"),
        required=False,
        min_value=1,
        max_value=tokens.MOST_DAYS,
        help_text=gettext_lazy("Leave it empty for a token that lasts until you revoke it."),
    )


def log_in(request: Request, user: User) -> None:
    """Logs in someone who has just chosen their password."""
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def change_password(request: Request) -> HttpResponse:
    form = ChangePasswordForm(**submitted(request))
    if form.is_valid():
        old, new = form.cleaned_data["old_password"], form.cleaned_data["password"]
        with refusals_on(form):
            logins.require_password(request, request.user, old)
            passwords.set_password(user=request.user, password=new)
            update_session_auth_hash(request, request.user)
            messages.success(request, _("Your password is changed. Other browsers are logged out."))
            return redirect("home")
    return render(request, "registration/password.html", {"form": form})


@login_not_required
@never_cache
def reset_password(request: Request, secret: str) -> HttpResponse:
    account = passwords.account_to_reset(secret)
    form = NewPasswordForm(**submitted(request))
    if form.is_valid():
        with refusals_on(form):
            password = form.cleaned_data["password"]
            log_in(request, passwords.reset_password(secret=secret, password=password))
            messages.success(request, _("Your new password is set."))
            return redirect("home")
    return render(request, "registration/reset.html", {"form": form, "account": account})


@never_cache
def own_tokens(request: Request) -> HttpResponse:
    form, secret = TokenForm(**submitted(request)), ""
    if form.is_valid():
        if is_resent(request):
            messages.info(request, _("That token was made already, and is not shown again."))
            return redirect("tokens")
        _token, secret = tokens.create_token(user=request.user, **form.cleaned_data)
        form = TokenForm()
    context = {"form": form, "secret": secret, "tokens": request.user.tokens.all()}
    return render(request, "accounts/tokens.html", context)


@require_POST
def revoke_token(request: Request, pk: int) -> HttpResponse:
    tokens.revoke_token(user=request.user, pk=pk)
    messages.success(request, _("The token no longer works."))
    return redirect("tokens")


routes = [
    path("login/", auth.LoginView.as_view(form_class=LoginForm), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("password/", change_password, name="password"),
    path("reset/<str:secret>/", reset_password, name="reset-password"),
    path("tokens/", own_tokens, name="tokens"),
    path("tokens/<int:pk>/revoke/", revoke_token, name="revoke-token"),
]
