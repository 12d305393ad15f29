package dev.gainsay.agent.internal.threads;

/** What woven code reports, besides accesses. The first two are in the places that the hooks know them by. */
enum ThreadEvent {
    WAIT,
    NOTIFY,
    LOCK,
    UNLOCK,
    /** A synchronized method has begun, so its monitor is already held. */
    ENTER,
    LEAVE,
    /** A method of the subject is about to be called. The amount is the hash of its name and descriptor. */
    CALL,
    PARK,
    PARK_UNTIL,
    UNPARK,
    SLEEP,
    YIELD,
    START,
    JOIN,
    INTERRUPT,
    UNCAUGHT,
    EXIT,
    /** A class is being loaded or initialised, which happens in one try only and under the JVM's own locks. */
    MUTE,
    UNMUTE,
    /** A compare-and-set has ended, and succeeded if the amount is 1. */
    SWAPPED,
    NANOS,
    MILLIS,
    RANDOM,
    /** The common pool is given the subject to run. The answer is 1 if it has got a thread of its own instead. */
    ASYNC
}
