package org.cloakroom.adapter;

import java.io.IOException;
import java.io.InputStream;
import java.security.Principal;
import java.util.Locale;
import java.util.Optional;

/** What {@link SignOnRoutes} needs to know about an HTTP request. A binding implements it over its framework's own. */
public interface WebRequest {
    String method();

    /** The decoded path within the app, without {@link #basePath}. */
    String path();

    /** The app's configured path on its origin, such as {@code /shop}; empty at the root. */
    String basePath();

    /** A decoded query parameter. */
    Optional<String> parameter(String name);

    Optional<String> header(String name);

    Optional<String> cookie(String name);

    /** Read for the adapter's own routes only, and never beyond one byte over the limit. */
    InputStream body() throws IOException;

    /** Whoever is signed in, by Cloakroom or by any other login of the app. */
    Optional<Principal> user();

    Locale locale();
}
