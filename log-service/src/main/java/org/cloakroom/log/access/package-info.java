/** Who may do what: signed requests, fresh logins, hardware keys, and the limits on costly work. */
@NullMarked
package org.cloakroom.log.access;

import org.jspecify.annotations.NullMarked;
