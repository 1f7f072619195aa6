/** The formats in which events leave, and the cursor. */
@NullMarked
package org.cloakroom.cli.audit.export;

import org.jspecify.annotations.NullMarked;
