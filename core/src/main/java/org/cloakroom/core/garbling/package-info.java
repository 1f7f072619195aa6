/** Authenticated garbling of any circuit, as docs/protocol/two-party.md specifies it. Internal. */
@NullMarked
package org.cloakroom.core.garbling;

import org.jspecify.annotations.NullMarked;
