// Package reconcile applies rules to ACK's resources: the steps of one reconcile, and the delta that the
// wrapped descriptor and delta.Filter share.
//
// Delta needs nothing but its two arguments. The manager relies on these habits of the runtime, and on no
// others. TestTheRuntimesHabits checks each against the real reconciler.
//
//   - A manager is made for one reconcile, and ResolveReferences is its first call. The reader given there
//     can also write.
//   - ReadOne precedes Create and Update, and its argument is the base of the patch that follows them.
//   - What ReadOne does to the annotations of its argument and its result reaches Delta, and is not stored.
//     Under the adopt policy it is: there the argument is a copy, and not the base of the patch.
//   - ReadOne follows a Create that returns no error or a post-create one. LateInitialize ends a reconcile that
//     has no error, unless the resource is read-only or being deleted.
//   - ReadOne is not shown the stored conditions. After a requeue only the status is stored, with Synced as it was set.
//   - An error beside a nil resource leaves the stored status alone.
package reconcile
