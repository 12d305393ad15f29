package com.example;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An immutable map in a binary search tree. */
public final class TreeMap {
    public static final TreeMap EMPTY = new TreeMap(null);

    private record Node(int key, int value, TreeMap left, TreeMap right) {}

    private final @Nullable Node root;

    private TreeMap(@Nullable Node root) {
        this.root = root;
    }

    /** The bug: a key that is already there keeps its old value. */
    public TreeMap insert(int key, int value) {
        if (root == null) {
            return new TreeMap(new Node(key, value, EMPTY, EMPTY));
        }
        return new TreeMap(new Node(
                root.key(),
                root.value(),
                key < root.key() ? root.left().insert(key, value) : root.left(),
                key > root.key() ? root.right().insert(key, value) : root.right()));
    }

    /** In the order of their keys. */
    public List<Map.Entry<Integer, Integer>> entries() {
        List<Map.Entry<Integer, Integer>> entries = new ArrayList<>();
        if (root != null) {
            entries.addAll(root.left().entries());
            entries.add(Map.entry(root.key(), root.value()));
            entries.addAll(root.right().entries());
        }
        return entries;
    }
}
