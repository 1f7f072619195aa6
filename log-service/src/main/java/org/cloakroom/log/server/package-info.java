/** The log as a Quarkus application: its command line, its settings, and what it tells its operator. */
@NullMarked
package org.cloakroom.log.server;

import org.jspecify.annotations.NullMarked;
