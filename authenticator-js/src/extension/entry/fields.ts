import { fields } from "../passwords/fields";

Object.assign(globalThis, { cloakroomFields: fields });
