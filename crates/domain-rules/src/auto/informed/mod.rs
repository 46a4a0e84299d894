//! A search that is guided by pattern databases, which it builds as it goes.
