/* Set up as Jolt's manual advises for speed: bodies added in one batch, an optimised broad phase,
 * no locks, no listener while the clock runs, and a flat buffer for saved state. */
#include "tests/bench/jolt.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorder.h>
#include <Jolt/RegisterTypes.h>

#include <cstring>
#include <set>
#include <vector>

using namespace JPH;

namespace {

constexpr uint MAX_CONTACTS = 16384, SCRATCH_BYTES = 64 << 20, SAVED_BYTES = 8 << 20;
constexpr float ANGULAR_DRAG = 0.01F; /* The kicks hold the linear drag. */

struct OneLayer final : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override {
        return 1;
    }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer /*layer*/) const override {
        return BroadPhaseLayer(0);
    }
};

struct FlatRecorder final : StateRecorder {
    std::vector<uint8_t> bytes = std::vector<uint8_t>(SAVED_BYTES);
    size_t at = 0;

    void WriteBytes(const void *data, size_t size) override {
        std::memcpy(&bytes[at], data, size);
        at += size;
    }
    void ReadBytes(void *data, size_t size) override {
        std::memcpy(data, &bytes[at], size);
        at += size;
    }
    bool IsEOF() const override {
        return false;
    }
    bool IsFailed() const override {
        return false;
    }
};

struct TouchCounter final : ContactListener {
    std::set<BodyID> touching;

    void OnContactAdded(const Body &a, const Body &b, const ContactManifold & /*manifold*/,
                        ContactSettings & /*settings*/) override {
        touching.insert({a.GetID(), b.GetID()});
    }
    void OnContactPersisted(const Body &a, const Body &b, const ContactManifold &manifold,
                            ContactSettings &settings) override {
        OnContactAdded(a, b, manifold, settings);
    }
};

Vec3 load(const float *from) {
    return {from[0], from[1], from[2]};
}

void store(float *to, Vec3Arg from) {
    from.StoreFloat3(reinterpret_cast<Float3 *>(to));
}

Ref<Shape> outline_of(const jolt_form &form) {
    if (form.box_count == 0) {
        ConvexHullShapeSettings hull;
        for (uint32_t i = 0; i < form.point_count; i++) {
            hull.mPoints.push_back(load(form.points[i]));
        }
        hull.mMaxConvexRadius = cDefaultConvexRadius;
        return hull.Create().Get();
    }
    StaticCompoundShapeSettings compound;
    for (uint32_t i = 0; i < form.box_count; i++) {
        compound.AddShape(load(form.boxes[i]), Quat::sIdentity(),
                          new BoxShape(load(form.boxes[i] + 3)));
    }
    return compound.Create().Get();
}

BodyCreationSettings settings_of(const jolt_form &form) {
    const Ref<Shape> outline = outline_of(form);
    BodyCreationSettings settings(new OffsetCenterOfMassShape(outline, -outline->GetCenterOfMass()),
                                  RVec3::sZero(), Quat::sIdentity(), EMotionType::Dynamic, 0);
    settings.mOverrideMassProperties = EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride.mMass = form.mass;
    settings.mMassPropertiesOverride.mInertia = Mat44::sScale(load(form.inertia));
    settings.mFriction = form.friction;
    settings.mLinearDamping = settings.mAngularDamping = 0;
    settings.mAllowSleeping = false;
    return settings;
}

void start_jolt() {
    if (Factory::sInstance == nullptr) {
        RegisterDefaultAllocator();
        Factory::sInstance = new Factory;
        RegisterTypes();
    }
}

} // namespace

struct jolt_world {
    OneLayer layers;
    ObjectVsBroadPhaseLayerFilter all_layers;
    ObjectLayerPairFilter all_pairs;
    TempAllocatorImpl scratch{SCRATCH_BYTES};
    JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
    PhysicsSystem system;
    FlatRecorder saved;
    std::vector<Body *> bodies;
    float buoyancy = 0;
    bool overflowed = false;

    void update(float seconds) {
        overflowed |= system.Update(seconds, 1, &scratch, &jobs) != EPhysicsUpdateError::None;
    }
};

jolt_world *jolt_open(const jolt_form *form, const jolt_motion *motions, uint32_t count) {
    start_jolt();
    auto *world = new jolt_world;
    world->system.Init(count, 1, MAX_CONTACTS, MAX_CONTACTS, world->layers, world->all_layers,
                       world->all_pairs);
    world->buoyancy = form->buoyancy;
    world->system.SetGravity(Vec3(0, form->buoyancy > 0 ? -9.81F : 0, 0));
    BodyInterface &bodies = world->system.GetBodyInterfaceNoLock();
    BodyCreationSettings settings = settings_of(*form);
    std::vector<BodyID> ids;
    for (const jolt_motion *m = motions; m < motions + count; m++) {
        settings.mPosition = load(m->position);
        settings.mRotation = Quat(Vec4(load(m->orientation), m->orientation[3])).Normalized();
        settings.mLinearVelocity = load(m->velocity);
        settings.mAngularVelocity = load(m->spin);
        world->bodies.push_back(bodies.CreateBody(settings));
        ids.push_back(world->bodies.back()->GetID());
    }
    const int added = static_cast<int>(count);
    bodies.AddBodiesFinalize(ids.data(), added, bodies.AddBodiesPrepare(ids.data(), added),
                             EActivation::Activate);
    world->system.OptimizeBroadPhase();
    return world;
}

void jolt_close(jolt_world *world) {
    delete world;
}

void jolt_read(const jolt_world *world, jolt_motion *motions) {
    for (const Body *body : world->bodies) {
        store(motions->position, body->GetCenterOfMassPosition());
        body->GetRotation().GetXYZW().StoreFloat4(reinterpret_cast<Float4 *>(motions->orientation));
        store(motions->velocity, body->GetLinearVelocity());
        store(motions->spin, body->GetAngularVelocity());
        motions++;
    }
}

void jolt_step(jolt_world *world, const jolt_kick *kicks, float seconds) {
    for (Body *body : world->bodies) {
        MotionProperties *motion = body->GetMotionProperties();
        motion->AddLinearVelocityStep(load(kicks->velocity));
        motion->AddAngularVelocityStep(load(kicks->spin));
        kicks++;
        if (world->buoyancy > 0) {
            body->ApplyBuoyancyImpulse(RVec3::sZero(), Vec3::sAxisY(), world->buoyancy, 0,
                                       ANGULAR_DRAG, Vec3::sZero(), world->system.GetGravity(),
                                       seconds);
        }
    }
    world->update(seconds);
}

void jolt_roll_back(jolt_world *world) {
    world->saved.at = 0;
    world->system.SaveState(world->saved);
    world->saved.at = 0;
    world->system.RestoreState(world->saved);
}

double jolt_touching(jolt_world *world, float seconds) {
    TouchCounter counter;
    world->system.SetContactListener(&counter);
    world->update(seconds);
    world->system.SetContactListener(nullptr);
    return world->overflowed ? -1
                             : static_cast<double>(counter.touching.size()) /
                                   static_cast<double>(world->bodies.size());
}
