/** Follows what the audited realms publish. */
@NullMarked
package org.cloakroom.log.realms;

import org.jspecify.annotations.NullMarked;
