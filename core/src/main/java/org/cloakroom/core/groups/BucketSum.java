package org.cloakroom.core.groups;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import supranational.blst.P1;
import supranational.blst.P1_Affine;

/**
 * Adds up many multiples by public scalars with Pippenger's method, which blst has but jblst does not expose. For a
 * few terms, or bases with tables, {@link PublicSum} is faster.
 */
public final class BucketSum {
    /** One more than the order has, so that the last signed digit never carries. */
    private static final int BITS = 256;

    private static final int MAX_WIDTH = 12;

    private final List<Multiple> multiples = new ArrayList<>();

    /** Variable-time: only for a scalar that is no secret. */
    public BucketSum add(G1 base, Scalar scalar) {
        multiples.add(new Multiple(base, scalar));
        return this;
    }

    public G1 total() {
        int width = IntStream.rangeClosed(2, MAX_WIDTH)
                .boxed()
                .min(Comparator.comparingInt(this::additions))
                .orElseThrow();
        P1 total = new P1();
        for (int window = windows(width) - 1; window >= 0; window--) {
            for (int i = 0; i < width; i++) {
                total.dbl();
            }
            addWindow(total, window * width, width);
        }
        return new G1(total);
    }

    private void addWindow(P1 total, int lowestBit, int width) {
        @Nullable P1[] buckets = new P1[1 << (width - 1)];
        for (Multiple multiple : multiples) {
            int digit = multiple.digit(lowestBit, width);
            if (digit != 0) {
                P1_Affine point = digit > 0 ? multiple.base : multiple.negated;
                int index = Math.abs(digit) - 1;
                P1 bucket = buckets[index];
                buckets[index] = bucket == null ? point.to_jacobian() : bucket.add(point);
            }
        }
        // The running sum takes each bucket into the total as many times as its digit says.
        P1 running = new P1();
        for (int index = buckets.length - 1; index >= 0; index--) {
            P1 bucket = buckets[index];
            if (bucket != null) {
                running.add(bucket);
            }
            total.add(running);
        }
    }

    private int additions(int width) {
        return windows(width) * (multiples.size() + (1 << width));
    }

    private static int windows(int width) {
        return (BITS + width - 1) / width;
    }

    private static final class Multiple {
        final P1_Affine base;
        final P1_Affine negated;
        private final byte[] littleEndian;

        Multiple(G1 point, Scalar scalar) {
            base = point.affine();
            negated = base.to_jacobian().neg().to_affine();
            littleEndian = scalar.blst().to_lendian();
        }

        /** Booth's recoding: a window's top bit counts negatively, and the next window makes up for it. */
        int digit(int lowestBit, int width) {
            int digit = -bit(lowestBit + width - 1);
            for (int i = width - 2; i >= 0; i--) {
                digit = 2 * digit + bit(lowestBit + i);
            }
            return digit + bit(lowestBit - 1);
        }

        private int bit(int position) {
            return position < 0 || position >= BITS ? 0 : (littleEndian[position / 8] >> (position % 8)) & 1;
        }
    }
}
