/** Devices join an account, and are revoked. */
@NullMarked
package org.cloakroom.log.devices;

import org.jspecify.annotations.NullMarked;
