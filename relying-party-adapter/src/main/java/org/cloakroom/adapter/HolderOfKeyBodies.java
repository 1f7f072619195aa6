package org.cloakroom.adapter;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.cloakroom.adapter.SignOnRefusedException.Reason;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;

/**
 * Bounds the heap that posts to the callback take. Anybody can post, and XML grows to nearly a hundred times its length
 * before the realm's proof of it can be checked.
 */
final class HolderOfKeyBodies {
    /** Room for a SAML response with more than a thousand roles. */
    static final int MAX_BYTES = 1024 * 1024;

    /** Up to here a body needs no place, so slow senders who hold them all keep out no ordinary login. */
    static final int ORDINARY_BYTES = 64 * 1024;

    static final int LARGE_AT_ONCE = 8;

    interface Step {
        Reply take(HolderOfKeyForm form) throws SignOnRefusedException;
    }

    private final Semaphore placesForLarge = new Semaphore(LARGE_AT_ONCE);
    private final Semaphore bytesInWork = new Semaphore(MAX_BYTES, true);

    Reply withForm(WebRequest request, Step step) throws IOException, SignOnRefusedException {
        if (!request.method().equals("POST")) {
            return step.take(new HolderOfKeyForm(Map.of()));
        }
        InputStream in = request.body();
        Bytes start = Bytes.of(in.readNBytes(ORDINARY_BYTES + 1));
        if (start.length() <= ORDINARY_BYTES) {
            return inTurn(start, step);
        }
        if (!placesForLarge.tryAcquire()) {
            throw new SignOnRefusedException(Reason.UNAVAILABLE, "too many bodies over 64 KiB are arriving at once");
        }
        try {
            Bytes body = new Encoder()
                    .fixed(start)
                    .fixed(Bytes.of(in.readNBytes(MAX_BYTES + 1 - start.length())))
                    .finish();
            if (body.length() > MAX_BYTES) {
                throw new SignOnRefusedException(Reason.TOO_LARGE, "the body is over 1 MiB");
            }
            return inTurn(body, step);
        } finally {
            placesForLarge.release();
        }
    }

    private Reply inTurn(Bytes body, Step step) throws SignOnRefusedException {
        bytesInWork.acquireUninterruptibly(body.length());
        try {
            return step.take(HolderOfKeyForm.parse(body));
        } finally {
            bytesInWork.release(body.length());
        }
    }
}
