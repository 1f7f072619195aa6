import { startEnrolment } from "./enrolment-page";
import { startLogin } from "./login-page";
import { blankPasswordsOnLeaving, element, message, showError } from "./page";

const form = element<HTMLFormElement>("cloakroom-password");
blankPasswordsOnLeaving(form);
const start = form.dataset.page === "login" ? startLogin : startEnrolment;
start(form, JSON.parse(form.dataset.settings ?? "")).catch(() => showError(message(form, "failed")));
