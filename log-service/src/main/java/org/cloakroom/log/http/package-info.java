/** Serves the routes and the hardware key's page with Vert.x. */
@NullMarked
package org.cloakroom.log.http;

import org.jspecify.annotations.NullMarked;
