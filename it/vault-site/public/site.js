// The query names the page. React holds the forms' values, so a fill that it does not notice submits nothing.
const { createElement: h, useState } = React;

async function post(path, body) {
  return (await fetch(path, { method: "POST", body: JSON.stringify(body) })).json();
}

async function show(work) {
  const output = document.querySelector("output");
  output.value = "";
  output.value = await work().catch((error) => error.name);
}

function PasswordForm({ action, steps, passwordAttributes }) {
  const [values, setValues] = useState({ username: "", password: "" });
  const [step, setStep] = useState(0);
  const attributes = { username: { type: "text" }, password: { type: "password", ...passwordAttributes } };
  const field = (name) =>
    h("input", {
      key: name,
      name,
      ...attributes[name],
      value: values[name],
      onChange: ({ target: { value } }) => setValues((old) => ({ ...old, [name]: value })),
    });
  function onSubmit(event) {
    event.preventDefault();
    if (step + 1 < steps.length) setStep(step + 1);
    else show(() => post(action, values));
  }
  return h("form", { onSubmit }, steps[step].map(field), h("button", { id: "submit" }, "Continue"));
}

function Passkeys() {
  const asked = new URLSearchParams(location.search);
  async function register() {
    const options = await post("/registration/options", { username: asked.get("username") });
    window.credential = await navigator.credentials.create({
      publicKey: PublicKeyCredential.parseCreationOptionsFromJSON(options),
    });
    return post("/registration", window.credential);
  }
  async function logIn() {
    const options = await post("/authentication/options", {
      userVerification: asked.get("verification") ?? "preferred",
    });
    window.credential = await navigator.credentials.get({
      publicKey: PublicKeyCredential.parseRequestOptionsFromJSON(options),
    });
    return post("/authentication", window.credential);
  }
  return h(
    "p",
    null,
    h("button", { id: "register", onClick: () => show(register) }, "Register a passkey"),
    h("button", { id: "log-in", onClick: () => show(logIn) }, "Log in with a passkey"),
  );
}

const RULES = { autoComplete: "new-password", passwordrules: "required: upper; required: digit;", maxLength: 14 };
const PAGES = {
  "?sign-up": h(PasswordForm, { action: "/sign-up", steps: [["username", "password"]], passwordAttributes: RULES }),
  "?log-in": h(PasswordForm, { action: "/log-in", steps: [["username", "password"]] }),
  "?two-steps": h(PasswordForm, { action: "/log-in", steps: [["username"], ["password"]] }),
};
ReactDOM.createRoot(document.querySelector("main")).render(PAGES[location.search] ?? h(Passkeys));
