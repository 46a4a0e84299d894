//! State-space search: the Problem trait and the OPEN/CLOSED engines of statewalk.
