package org.cloakroom.log.store;

class InMemoryStoreTest extends StoreContract {
    private final Store store = new InMemoryStore();

    @Override
    Store store() {
        return store;
    }
}
