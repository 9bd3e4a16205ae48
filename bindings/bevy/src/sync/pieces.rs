//! Adds, edits and removes the colliders of a body.

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::prelude::Entity;
use samestep::{ColliderId, Shape, World};

use super::links::BodyLink;
use super::tree::Piece;
use super::{Blame, Fault};
use crate::Error;

/// The pieces that a body does not yet have as they are.
pub(super) fn changed<'a>(link: Option<&BodyLink>, pieces: &'a [Piece]) -> Vec<&'a Piece> {
    let old = link.into_iter().flat_map(|link| &link.pieces);
    let old = EntityHashMap::from_iter(old.map(|(_, piece)| (piece.entity, piece)));
    pieces.iter().filter(|&piece| old.get(&piece.entity) != Some(&piece)).collect()
}

/// Gives a body these pieces. The new ones come before the old ones go, since a body must always have a collider.
pub(super) fn edit(link: &mut BodyLink, entity: Entity, pieces: &[Piece], world: &mut World) -> Result<(), Fault> {
    let places = EntityHashMap::from_iter(link.pieces.iter().enumerate().map(|(at, (_, piece))| (piece.entity, at)));
    let mut result = Ok(());
    for piece in changed(Some(link), pieces) {
        let outcome = match places.get(&piece.entity) {
            Some(&at) => replace(&mut link.pieces[at], piece, world),
            None => add(link, piece, world),
        };
        result = result.and(outcome.blame(piece.entity));
    }

    if pieces.is_empty() && link.spare.is_none() && link.character.is_none() {
        link.spare = Some(world.add_collider(link.id, Shape::empty()).blame(entity)?);
    }
    let wanted = EntityHashSet::from_iter(pieces.iter().map(|piece| piece.entity));
    let mut remove =
        |id| world.remove_collider(id).map_err(|error| result = result.clone().and(Err(error).blame(entity)));
    link.pieces.retain(|(id, piece)| wanted.contains(&piece.entity) || remove(*id).is_err());
    link.spare.take_if(|id| !link.pieces.is_empty() && !pieces.is_empty() && remove(*id).is_ok());
    result
}

fn add(link: &mut BodyLink, piece: &Piece, world: &mut World) -> Result<(), Error> {
    let id = world.add_collider(link.id, piece.collider.at(&piece.placement)?)?;
    link.pieces.push((id, piece.clone()));
    Ok(())
}

fn replace((id, old): &mut (ColliderId, Piece), new: &Piece, world: &mut World) -> Result<(), Error> {
    if old.collider == new.collider && old.placement.scale == new.placement.scale {
        world.move_collider(*id, new.placement.position, new.placement.rotation)?;
    } else {
        world.set_collider(*id, new.collider.at(&new.placement)?)?;
    }
    old.clone_from(new);
    Ok(())
}
