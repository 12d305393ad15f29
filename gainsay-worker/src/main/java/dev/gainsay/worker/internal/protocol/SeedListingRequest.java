package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.List;

/** Asks for some seeds as Java, each ending in the result of its call. Those that no Java describes are left out. */
public record SeedListingRequest(List<String> classPath, TypeIndex directory, List<Seed> seeds)
        implements Serializable {
    /** One of the answers, which come in a list. */
    public record SeedListing(Seed seed, Listing listing) implements Serializable {}

    /** The whole answer. */
    public record SeedListings(List<SeedListing> all) implements Serializable {}
}
