package org.cloakroom.log.trails;

/**
 * A record that is durable in both trees.
 *
 * @param time when it first arrived
 * @param trail its owner's, which includes it
 */
public record Recorded(long time, Tree trail) {}
