package org.cloakroom.core.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.junit.jupiter.api.Test;

class FrontierTest {
    @Test
    void everySizeHasTheRootThatRfc6962DefinesAlsoAfterBeingStored() {
        List<Bytes> leaves = new ArrayList<>();
        Frontier tree = Frontier.EMPTY;
        for (int time = 0; time < 70; time++) {
            Bytes digest = Bytes.u32(time).sha256();
            leaves.add(new Encoder().u8(0).u64(time).fixed(digest).finish().sha256());
            Encoder stored = Encoder.versioned();
            tree.plus(time, digest).writeTo(stored);
            tree = Decoder.whole(stored.finish(), Frontier::read);

            assertThat(tree.root()).isEqualTo(rootOf(leaves));
        }
    }

    private static Bytes rootOf(List<Bytes> leaves) {
        if (leaves.size() == 1) {
            return leaves.get(0);
        }
        int split = Integer.highestOneBit(leaves.size() - 1);
        Bytes left = rootOf(leaves.subList(0, split));
        return new Encoder()
                .u8(1)
                .fixed(left)
                .fixed(rootOf(leaves.subList(split, leaves.size())))
                .finish()
                .sha256();
    }
}
