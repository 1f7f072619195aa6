import { render } from "preact";
import { loadCurve } from "../../groups/mcl";
import { Manager } from "../screens/manager";
import { Popup } from "../screens/popup";
import { Prompt } from "../screens/prompt";

const WINDOWS = { vault: Manager, popup: Popup, prompt: Prompt };
const Window = WINDOWS[document.body.dataset.window as keyof typeof WINDOWS];

loadCurve().then(() => render(<Window />, document.getElementById("screen") as HTMLElement));
