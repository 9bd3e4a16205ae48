import { type ReactNode, type Ref, useImperativeHandle, useState } from "react";
import { type InstancedMesh, Matrix4, Quaternion, Vector3 } from "three";

import { type AllProps, type BodyHandle, BodyMember, type BodyProps, type Figure, type Fitting } from "./body.js";
import { fit } from "./fit.js";
import { useMember, useStage } from "./hooks.js";
import { apart, localise } from "./rigid-body.js";
import { type Transform, transformOf } from "./transform.js";

export interface InstancedBodiesProps extends Omit<BodyProps, "id"> {
  /** Each has the other props, unless it gives its own. */
  instances: readonly BodyProps[];
  /** The most instances that can be drawn. Give it if their number changes, since a new one makes a new mesh. */
  capacity?: number;
  castShadow?: boolean;
  receiveShadow?: boolean;
  /** A handle for each instance. */
  ref?: Ref<readonly BodyHandle[]>;
  /** A geometry and a material. */
  children?: ReactNode;
}

class Crowd {
  mesh: InstancedMesh | null = null;
  readonly handles: BodyHandle[] = [];
  /** The figure that is drawn at each place of the mesh. */
  readonly figures: InstanceFigure[] = [];

  readonly hold = (mesh: InstancedMesh | null): void => {
    if (!mesh) return;
    apart.add((this.mesh = mesh));
    this.figures.forEach((figure) => figure.draw());
  };
}

const matrix = new Matrix4();

class InstanceFigure implements Figure {
  index = 0;
  scale = new Vector3(1, 1, 1);
  private readonly pose = { position: new Vector3(), rotation: new Quaternion() };

  constructor(private readonly crowd: Crowd) {}

  get object(): InstancedMesh | null {
    return this.crowd.mesh;
  }

  get parent(): InstancedMesh | null {
    return this.crowd.mesh;
  }

  readonly place = (position: Vector3, rotation: Quaternion): void => {
    localise(this.parent, this.pose.position.copy(position), this.pose.rotation.copy(rotation));
    this.draw();
  };

  draw(): void {
    const { mesh, figures } = this.crowd;
    if (!mesh || figures[this.index] !== this) return;
    mesh.setMatrixAt(this.index, matrix.compose(this.pose.position, this.pose.rotation, this.scale));
    mesh.instanceMatrix.needsUpdate = true;
    mesh.boundingSphere = null;
  }

  fittings({ kind = "dynamic", colliders = "auto" }: AllProps, scale: Transform): Fitting[] {
    const geometry = this.object?.geometry;
    return geometry && colliders ? [{ source: this, def: fit(geometry, scale, colliders, kind === "dynamic") }] : [];
  }
}

function Instance({ crowd, index, body }: { crowd: Crowd; index: number; body: BodyProps }): null {
  const stage = useStage();
  const [figure] = useState(() => new InstanceFigure(crowd));
  const [member] = useState(() => new BodyMember(stage, figure));
  useMember(member, () => {
    member.update(body);
    Object.assign(figure, { index, scale: transformOf({ scale: body.scale }).scale });
    crowd.handles[index] = member;
    crowd.figures[index] = figure;
    figure.draw();
  });
  return null;
}

/** Many bodies of one geometry, drawn in one call. */
export function InstancedBodies(props: InstancedBodiesProps): ReactNode {
  const { instances, capacity = 0, castShadow = false, receiveShadow = false, ref, children, ...shared } = props;
  const [crowd] = useState(() => new Crowd());
  const count = instances.length;
  useImperativeHandle(ref, () => crowd.handles.slice(0, instances.length), [crowd, instances]);
  return (
    <>
      <instancedMesh
        ref={crowd.hold}
        args={[undefined, undefined, Math.max(capacity, count)]}
        {...{ count, castShadow, receiveShadow }}
        frustumCulled={false}
      >
        {children}
      </instancedMesh>
      {instances.map((instance, index) => (
        <Instance key={instance.id ?? `#${index}`} crowd={crowd} index={index} body={{ ...shared, ...instance }} />
      ))}
    </>
  );
}
