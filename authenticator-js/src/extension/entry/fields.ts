import { codeFields } from "../codes/fields";
import { fields } from "../passwords/fields";

Object.assign(globalThis, { cloakroomFields: fields, cloakroomCodeFields: codeFields });
