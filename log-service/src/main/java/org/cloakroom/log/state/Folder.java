package org.cloakroom.log.state;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;

/**
 * Where an account keeps what is too bulky for its document. Each enrolment has a folder of its own, so neither a rival
 * enrolment nor the remains of a deleted account get in its way.
 */
public record Folder(Bytes account, String name) implements Place {
    public static final String PREFIX = "data/";
    public static final String BATCHES = "batch";
    public static final String LISTS = "list";
    public static final String CODES = "codes";

    private static final int RANDOM_LENGTH = 12;

    /** A key of a folder, taken apart. */
    public record Item(Folder folder, String kind, String name) {
        public static Item parse(String key) {
            String[] parts = key.split("/", -1);
            return new Item(new Folder(Bytes.fromBase64Url(parts[1]), parts[2]), parts[3], parts[4]);
        }

        public String key() {
            return folder.key(kind, name);
        }
    }

    /** A name for a folder, a batch or codes' shares that nobody else picks, and that tells its age to whoever finds it abandoned. */
    public static String newName(long now, Randomness randomness) {
        return now + "." + randomness.bytes(RANDOM_LENGTH).toBase64Url();
    }

    public static long timeOf(String name) {
        return Long.parseLong(name.substring(0, name.indexOf('.')));
    }

    public String batch(String batchName) {
        return key(BATCHES, batchName);
    }

    public String codes(String sharesName) {
        return key(CODES, sharesName);
    }

    public String list(Bytes device) {
        return key(LISTS, device.toBase64Url());
    }

    @Override
    public String key(String kind, String item) {
        return PREFIX + String.join("/", account.toBase64Url(), name, kind, item);
    }
}
