package org.cloakroom.core.zkb;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;

/** One bit string for each of 32 repetitions, sliced so that one {@code int} holds the same position of them all. */
public final class Lanes {
    public static final int COUNT = Integer.SIZE;

    private final int length;
    /** Position {@code p} is in row {@code p % 32} and column {@code p / 32}. */
    private final int[][] rows;

    /** Strings of {@code length} zero bytes. */
    public Lanes(int length) {
        this.length = length;
        this.rows = new int[COUNT][(length + Integer.BYTES - 1) / Integer.BYTES];
    }

    public static Lanes of(byte[][] strings) {
        Lanes lanes = new Lanes(strings[0].length);
        ByteBuffer buffer = lanes.rowBuffer();
        for (int lane = 0; lane < COUNT; lane++) {
            buffer.put(0, strings[lane]).asIntBuffer().get(lanes.rows[lane]);
        }
        lanes.transpose();
        return lanes;
    }

    public int get(int position) {
        return rows[position & 31][position >>> 5];
    }

    public void set(int position, int bits) {
        rows[position & 31][position >>> 5] = bits;
    }

    /** Turns the slices back into strings, in place: this object is of no use afterwards. */
    public byte[][] drain() {
        transpose();
        ByteBuffer buffer = rowBuffer();
        byte[][] strings = new byte[COUNT][length];
        for (int lane = 0; lane < COUNT; lane++) {
            buffer.asIntBuffer().put(rows[lane]);
            buffer.get(0, strings[lane]);
        }
        return strings;
    }

    private ByteBuffer rowBuffer() {
        return ByteBuffer.allocate(Integer.BYTES * rows[0].length).order(LITTLE_ENDIAN);
    }

    /** Transposes every column as a 32 × 32 matrix of bits, by exchanging ever smaller blocks. */
    private void transpose() {
        for (int size = 16, mask = 0xffff; size > 0; size >>= 1, mask ^= mask << size) {
            for (int row = 0; row < COUNT; row++) {
                if ((row & size) == 0) {
                    exchange(rows[row], rows[row + size], size, mask);
                }
            }
        }
    }

    /** Runs along whole rows, which the compiler turns into vector instructions. */
    private static void exchange(int[] upper, int[] lower, int size, int mask) {
        for (int column = 0; column < upper.length; column++) {
            int high = upper[column];
            int low = lower[column];
            int difference = ((high >>> size) ^ low) & mask;
            upper[column] = high ^ (difference << size);
            lower[column] = low ^ difference;
        }
    }
}
