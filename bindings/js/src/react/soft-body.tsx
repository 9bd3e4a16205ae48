import { useFrame } from "@react-three/fiber";
import { type ReactNode, useContext, useEffect, useMemo, useRef } from "react";
import { BufferAttribute, BufferGeometry, type Mesh } from "three";

import type { SoftBodyDef } from "../index.js";
import type { AllProps } from "./body.js";
import { useStage } from "./hooks.js";
import { AnyBody, BodyContext, type RigidBodyProps } from "./rigid-body.js";

export interface SoftBodyProps
  extends Omit<RigidBodyProps, "kind" | "colliders" | "scale">, Pick<AllProps, "pins" | "wind"> {
  /** Its particles, from `presets`. Those in `pins` are pinned to the world. */
  soft: SoftBodyDef;
}

function Skin({ children }: { children: ReactNode }): ReactNode {
  const stage = useStage();
  const owner = useContext(BodyContext);
  const mesh = useRef<Mesh>(null);
  const geometry = useMemo(() => new BufferGeometry(), []);
  useEffect(() => () => geometry.dispose(), [geometry]);

  useFrame(() => {
    if (owner?.id === undefined || !stage.world.hasBody(owner.id)) return;
    const { body } = owner;
    if (!geometry.index) {
      const { particles = [], triangles = [] } = body.softBodyDef ?? {};
      const attribute = (): BufferAttribute => new BufferAttribute(new Float32Array(3 * particles.length), 3);
      geometry.setIndex(triangles.flat()).setAttribute("position", attribute()).setAttribute("normal", attribute());
    }
    const { position, normal } = geometry.attributes as Record<string, BufferAttribute>;
    body.readVertices(position.array as Float32Array, normal.array as Float32Array);
    position.needsUpdate = normal.needsUpdate = true;
    // The vertices lie along the world's axes.
    if (owner.object) mesh.current?.quaternion.copy(owner.object.quaternion).invert();
  });

  return (
    <mesh ref={mesh} geometry={geometry} frustumCulled={false} castShadow receiveShadow>
      {children}
    </mesh>
  );
}

/** Cloth, a ball or a block, drawn as a mesh. Its children are that mesh's material. */
export function SoftBody({ children, ...props }: SoftBodyProps): ReactNode {
  return (
    <AnyBody {...props} kind="soft" colliders={false}>
      <Skin key={`${props.soft.particles.length} ${props.soft.triangles?.length}`}>{children}</Skin>
    </AnyBody>
  );
}
