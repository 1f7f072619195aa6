package org.cloakroom.log.store;

import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

@Singleton
class StoreProducer {
    @Produces
    @Singleton
    InfinispanStore open(StoreConfig config) {
        return InfinispanStore.open(config);
    }

    void close(@Disposes InfinispanStore store) {
        store.close();
    }
}
