/** The routes of docs/protocol/log.md, free of any HTTP server. */
@NullMarked
package org.cloakroom.log.api;

import org.jspecify.annotations.NullMarked;
