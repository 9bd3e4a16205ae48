//! A heightfield is the mesh of its triangles, and an edit costs only its tiles.
