/**
 * Durable, versioned storage for the log, on one node or on a majority of several.
 *
 * <p>Each node keeps its copy in a local Infinispan cache. Infinispan's replicated mode counts majorities among the last
 * members that it saw, not among the configured ones, so the nodes agree on each key by CASPaxos instead.
 * A node alone runs the same code, as a majority of one.
 */
@NullMarked
package org.cloakroom.log.store;

import org.jspecify.annotations.NullMarked;
