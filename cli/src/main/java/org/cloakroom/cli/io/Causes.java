package org.cloakroom.cli.io;

import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** Says in a clause why a file or connection failed. The JDK often says it only by an exception's class. */
public final class Causes {
    /** The first that fits wins, because the general ones wrap the specific. */
    private static final List<Map.Entry<Class<? extends Exception>, String>> OF_CONNECTIONS = List.of(
            Map.entry(UnresolvedAddressException.class, "the host name is unknown"),
            Map.entry(UnknownHostException.class, "the host name is unknown"),
            Map.entry(HttpTimeoutException.class, "the connection timed out"),
            Map.entry(SocketTimeoutException.class, "the connection timed out"),
            Map.entry(ConnectException.class, "nothing accepts connections at that address"),
            Map.entry(
                    CertificateException.class,
                    "its certificate has expired, is for another name, or is not one that Java trusts"),
            Map.entry(SSLException.class, "TLS failed, as it does if the server speaks only plain http"));

    /** Their message is the file's name. */
    private static final Map<Class<? extends Exception>, String> OF_FILES = Map.of(
            NoSuchFileException.class, " does not exist",
            AccessDeniedException.class, " is not open to this user",
            FileAlreadyExistsException.class, " is in the way",
            NotDirectoryException.class, " is not a folder");

    private Causes() {}

    /** Without a full stop, and safe to print. */
    public static String of(Exception failure) {
        String message = Objects.requireNonNullElse(failure.getMessage(), "no reason was given");
        // A plain IOException has somebody's own words, such as the address.
        String opening = failure.getClass() == IOException.class ? message + ": " : "";
        return Terminal.printable(ofConnection(failure)
                .map(cause -> opening + cause)
                .orElse(message + OF_FILES.getOrDefault(failure.getClass(), "")));
    }

    private static Optional<String> ofConnection(Exception failure) {
        List<Throwable> chain = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .toList();
        return OF_CONNECTIONS.stream()
                .filter(known -> chain.stream().anyMatch(known.getKey()::isInstance))
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
