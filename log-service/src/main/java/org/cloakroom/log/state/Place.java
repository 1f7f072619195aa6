package org.cloakroom.log.state;

/** Names the keys under which a document keeps what is too bulky for it. */
public interface Place {
    String key(String kind, String item);
}
