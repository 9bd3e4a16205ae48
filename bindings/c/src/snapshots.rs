//! Saving and restoring, bytes, and the differences between two states.

use std::ffi::c_void;

use samestep::{ColliderId, ObjectDifference, Snapshot, Subject};

use crate::prelude::*;

/// The whole state of a world at one moment. It never changes, and any thread may read it while the world steps on.
pub enum SstSnapshot {}
object!(SstSnapshot = Snapshot);

/// The kind of object in which two states differ.
#[repr(u32)]
pub enum SstSubject {
    /// The tick, the id counters and the settings.
    World = 0,
    /// The body of `a`, without its colliders.
    Body = 1,
    /// The collider `a`.
    Collider = 2,
    /// A manifold of `a` and `b`.
    Contact = 3,
    /// The rule for the bodies of `a` and `b`.
    Rule = 4,
    /// The sensor `a`, and `b` within it.
    Overlap = 5,
    /// What the last step left to be read, such as its events.
    LastStep = 6,
    /// The `joint`.
    Joint = 7,
    /// What the body of `a` has as a character.
    Character = 8,
    /// What it has as a vehicle.
    Vehicle = 9,
    /// The water that it holds, or the wave that it is in.
    Water = 10,
    /// Its particles and pins.
    SoftBody = 11,
}

/// One field in which two states differ. Its strings last until the callback returns.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstDifference {
    pub size: u32,
    pub subject: Tag<SstSubject>,
    /// As the subject says. An id that it does not use is `SST_NONE`.
    pub a: SstColliderId,
    pub b: SstColliderId,
    pub joint: SstJointId,
    /// Such as "velocity.y". It is "exists" for an object that only one state has.
    pub field: Text,
    /// The value in the first state, or "" if that lacks the field.
    pub first: Text,
    pub second: Text,
}

/// Is told of one difference.
pub type SstDifferenceFn = Option<extern "C" fn(user: User, difference: In<SstDifference>)>;

fn difference(subject: Subject, [field, first, second]: [Text; 3]) -> SstDifference {
    let (of, mut joint) = (|body| Some(ColliderId::new(body, 0)), SstJointId(SST_NONE));
    let (kind, a, b) = match subject {
        Subject::World => (SstSubject::World, None, None),
        Subject::Body(body) => (SstSubject::Body, of(body), None),
        Subject::Collider(collider) => (SstSubject::Collider, Some(collider), None),
        Subject::Contact([a, b], _) => (SstSubject::Contact, Some(a), Some(b)),
        Subject::Rule([a, b]) => (SstSubject::Rule, of(a), of(b)),
        Subject::Overlap([a, b]) => (SstSubject::Overlap, Some(a), Some(b)),
        Subject::LastStep => (SstSubject::LastStep, None, None),
        Subject::Joint(id) => {
            joint = id.into();
            (SstSubject::Joint, None, None)
        }
        Subject::Character(body) => (SstSubject::Character, of(body), None),
        Subject::Vehicle(body) => (SstSubject::Vehicle, of(body), None),
        Subject::Water(body) => (SstSubject::Water, of(body), None),
        Subject::SoftBody(body) => (SstSubject::SoftBody, of(body), None),
        _ => unreachable!("a test finds a subject that is not listed"),
    };
    let [a, b] = [a, b].map(|id| id.map(SstColliderId::from).unwrap_or_default());
    let (size, subject) = (size_of::<SstDifference>() as u32, Tag::from_number(kind as u32));
    SstDifference { size, subject, a, b, joint, field, first, second }
}

/// The path and the two values of each field that differs.
fn lines(object: &ObjectDifference) -> Vec<(&str, [String; 2])> {
    if object.exists[0] != object.exists[1] {
        return vec![("exists", object.exists.map(|it| it.to_string()))];
    }
    let text = |value: &Option<_>| value.as_ref().map(ToString::to_string).unwrap_or_default();
    object.fields.iter().map(|field| (field.path.as_str(), field.values.each_ref().map(text))).collect()
}

/// Keeps a view's state as it is now. This copies a few pointers, however large the world is.
#[unsafe(no_mangle)]
pub extern "C" fn sst_save(view: View, snapshot: New<SstSnapshot>) -> SstStatus {
    snapshot.build(|| view.save())
}

/// Takes a world back, or forward, to the state of any view. This too copies a few pointers.
#[unsafe(no_mangle)]
pub extern "C" fn sst_restore(world: Mut<SstWorld>, view: View) -> SstStatus {
    call(|| {
        let state = view.save()?;
        world.write()?.restore(&state);
        Ok(())
    })
}

/// Frees a snapshot. It may outlive its world.
#[unsafe(no_mangle)]
pub extern "C" fn sst_snapshot_free(snapshot: Mut<SstSnapshot>) -> SstStatus {
    snapshot.free()
}

/// A view's whole state as bytes, geometry included. They are the same on every platform.
#[unsafe(no_mangle)]
pub extern "C" fn sst_to_bytes(view: View, bytes: Out<c_void>, capacity: usize, count: Out<usize>) -> SstStatus {
    inspect(view, |state| bytes.fill_bytes(capacity, count, &state.to_bytes()))
}

/// Reads what `sst_to_bytes` wrote. The bytes need not be trusted.
#[unsafe(no_mangle)]
pub extern "C" fn sst_snapshot_from_bytes(bytes: In<c_void>, count: usize, snapshot: New<SstSnapshot>) -> SstStatus {
    snapshot.build(|| Ok(Snapshot::from_bytes(&bytes.bytes(count)?)?))
}

/// Tells `visit` of each field whose bits differ in two views.
#[unsafe(no_mangle)]
pub extern "C" fn sst_compare(first: View, second: View, visit: SstDifferenceFn, user: User) -> SstStatus {
    call(|| {
        let visit = callback(visit, "visit")?;
        for object in first.save()?.compare(&second.save()?) {
            for (field, [first, second]) in lines(&object) {
                Text::lend_all([field, &first, &second], |texts| {
                    In::lend(&[difference(object.subject, texts)], |it| visit(user, it));
                });
            }
        }
        Ok(())
    })
}
