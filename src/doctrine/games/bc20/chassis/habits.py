"""The numbers that the standard chassis plays by, and that no knob sets.

A ring is the steps from the HQ. The core is the rings that are built on first. A cost or a bonus
only ranks choices, and its comment says what it is weighed against. A period, and a number that
says "one for this many", must be 1 or more. "Quoted" marks a value that the text of knobs.py gives
to models, so that text must be true of any edition that changes it.
"""

from dataclasses import dataclass
from typing import Final, final

from mypy_extensions import i64


@final
@dataclass(frozen=True, eq=False, repr=False)  # those two would slow every start
class Habits:
    """The defaults are edition v1, and never change. A distance is in steps unless it says so."""

    breaks_ties_at_random: bool = False  # in each robot's own way, and not by the compass

    # Messages
    message_fee: i64 = 1  # soup paid for each message; 1 or more
    message_life: i64 = 10  # rounds from signing to minting that mark a message as a rival's copy
    roll_call_period: i64 = 80  # rounds; a robot that is silent for this long counts as dead
    roll_call_grace: i64 = 5  # rounds by which a refinery may be late and still get deliveries
    bulletin_period: i64 = 40  # rounds; below roll_call_period, as far back as a new robot reads
    building_memory: i64 = 160  # rounds after which a silent refinery or net gun is forgotten
    counted_drones: i64 = 24  # drones that answer the roll call, which costs soup

    # Alarms
    intrusion_range: i64 = 25  # squared distance from the HQ at which a rival raises the alarm
    alarm_rounds: i64 = 12  # rounds for which an alarm holds
    air_raid_rounds: i64 = 160  # rounds for which a report of rival drones holds
    air_raid_report_period: i64 = 40  # rounds between such reports
    assumed_air_raid_round: i64 = -80  # the round of the last air raid, until one is reported
    net_report_period: i64 = 40  # rounds between reports of a rival net, and up to as many again
    points_at_intruders: bool = False  # an alarm gives a rival's tile for drones, and not the HQ's

    # The curves that a sheet chooses among; all quoted
    lean_miners: i64 = 3  # miners from the start
    steady_miners: i64 = 5  # likewise
    swarm_miners: i64 = 8  # likewise
    lean_further_miners: i64 = 1  # most miners added as soup is found
    steady_further_miners: i64 = 4  # likewise
    swarm_further_miners: i64 = 9  # likewise
    lean_landscapers: i64 = 3  # landscapers once terraforming starts
    steady_landscapers: i64 = 5  # likewise
    swarm_landscapers: i64 = 9  # likewise
    lean_further_landscapers: i64 = 1  # landscapers added for each vaporators_per_crew
    steady_further_landscapers: i64 = 2  # likewise
    swarm_further_landscapers: i64 = 4  # likewise
    vaporators_per_crew: i64 = 4  # the further landscapers come once for this many vaporators

    # Buying: the economy
    urgent_miners: i64 = 3  # miners bought before all but defence, if the sheet has so many
    house_miners: i64 = 3  # miners kept for building, when there is nothing left to mine
    last_mining_round: i64 = 700  # the round from which only house miners are replaced
    mining_flood_lead: i64 = 60  # or this many rounds before home floods, if that is sooner
    subsistence_vaporators: i64 = 4  # vaporators that come first once mining is over
    vaporator_payback: i64 = 260  # final rounds in which no vaporator is bought
    surplus_soup: i64 = 1100  # soup above which drones are bought despite other needs
    spare_drone_margin: i64 = 10  # soup left over after a drone that nothing asked for
    glut_soup: i64 = 2500  # soup above which more centers are built
    glut_centers: i64 = 2  # centers in a glut
    vaporators_per_glut_center: i64 = 40  # and one more for this many vaporators
    last_call_rounds: i64 = 12  # final rounds, in which spare soup buys miners for the count
    first_share_percent: i64 = 100  # of the sheet's units and nets, bought before any vaporator
    share_percent_per_vaporator: i64 = 0  # that share grows by this much with each

    # Buying: landscapers
    landscaper_lead: i64 = 40  # rounds that it takes to have a school and landscapers ready
    wall_crew: i64 = 2  # landscapers for the wall
    turtle_wall_crew: i64 = 8  # landscapers for a turtle's wall; quoted
    turtle_crew_percent: i64 = 50  # of the curve's landscapers, which a turtle has besides
    spreading_crew_percent: i64 = 50  # more landscapers for a lattice that spreads; quoted
    raiders: i64 = 4  # landscapers bought for raids, beyond those for home
    vaporators_before_raiders: i64 = 4  # vaporators that come before them

    # Buying: defence
    sentry_round: i64 = 10_000  # the round from which one drone comes before all growth
    intruder_drones: i64 = 1  # drones against a rival miner near the HQ
    fewest_defenders: i64 = 2  # landscapers, and drones, against a siege
    spare_defenders: i64 = 1  # how many more of each than there are besiegers
    urgent_siege_landscapers: i64 = 4  # most landscapers bought before any drone
    urgent_siege_drones: i64 = 2  # drones bought next
    most_siege_landscapers: i64 = 7  # landscapers, however many besiegers there are
    most_siege_drones: i64 = 4  # drones, likewise
    first_net_round: i64 = 250  # the round from which nets are built in peace; quoted
    vaporators_before_nets: i64 = 3  # vaporators that come before those nets; quoted
    vaporators_per_net_ring: i64 = 8  # one more ring of nets for this many vaporators; quoted
    vaporators_per_raid_net: i64 = 1000  # in an air raid, a poor team has a net for this many

    # Buying: drones
    first_drone_round: i64 = 130  # the round from which drones are bought in peace
    first_drones: i64 = 1  # drones bought then
    vaporators_per_drone: i64 = 3  # and one more for this many vaporators
    vaporators_per_attack_drone: i64 = 1  # likewise, when an attack is due
    strike_force: i64 = 8  # drones bought first for an attack
    strike_force_lead: i64 = 150  # rounds before the attack at which they are bought
    first_strike_force_round: i64 = 300  # but not before this round; quoted

    # The plan of the ground
    plan_period: i64 = 8  # rounds between a robot's updates of the plan
    trusted_rim: i64 = 3  # elevation above which pits breach a rim; a bulletin holds 0 to 7
    road_lead: i64 = 200  # rounds by which the roads stay ahead of the water
    wall_lead: i64 = 130  # rounds that a wall is given before the water comes
    highest_lattice: i64 = 10  # elevation, however high the water goes
    last_stand_lead: i64 = 250  # rounds before that floods, at which landscapers man the wall
    dam_rounds: i64 = 140  # rounds that it takes to raise a ring round the core
    core_radius: i64 = 3  # rings, or more where the map's edge clips them
    core_margin: i64 = 2  # rings by which the core stays inside the full lattice
    smallest_core: i64 = 3  # rings that the margin always leaves to the core
    turtle_radius: i64 = 5  # most rings in a turtle's lattice; quoted
    room_percent: i64 = 80  # of its tiles, that a clipped square is widened to hold; 100 at most
    first_lattice_margin: i64 = 2  # rings beyond the core that the lattice starts with
    buildings_per_growth: i64 = 28  # the lattice grows two rings for this many buildings
    rounds_per_spare_site: i64 = 40  # this many rounds of terraforming count as one building
    buildings_per_causeway_ring: i64 = 4  # a causeway grows one ring for this many buildings
    causeway_lag: i64 = 6  # rings of that growth before it passes the lattice
    causeway_detour_percent: i64 = 50  # of the lattice's radius: the detour that sets its width
    rivals_yard: i64 = 4  # steps round the rival HQ that a causeway leaves alone
    deepest_fill: i64 = 24  # most dirt that a tile of the lattice is worth
    deepest_wall_fill: i64 = 150  # most dirt that a tile of the wall is worth
    deepest_cut: i64 = 16  # most dirt worth taking off a hill
    net_cover: i64 = 8  # squared distance from a net within which work goes on in an air raid
    lowest_open_ground: i64 = 0  # a dry HQ below this elevation hopes for a rim beyond its sight
    most_waste_percent: i64 = 0  # of ground lost to cliffs and deeps, that a wider lattice makes up
    lowest_door: i64 = 1  # elevation of the lowest HQ that keeps a door in its wall
    chooses_door: bool = False  # the HQ picks an even side, which is kept clear and dug open again
    road_below_site: i64 = 0  # most elevation by which roads stay lower, while the water allows
    finishes_early: bool = False  # the wall and outer roads go to full height once home floods

    # Buildings
    laden_drone_bonus: i64 = 4  # squared distance by which a gun prefers a drone with a passenger
    wrong_birthplace_cost: i64 = 200  # squared distance, for a walker on a pit or a drone off one
    shuns_pit_doors: bool = False  # a school with only pits to build into asks to be replaced

    # Walking
    look_period: i64 = 4  # rounds after which a robot that has not moved looks round again
    crowded_cost: i64 = 12  # of a step onto an occupied tile, where a plain one is 4; 5 to 255
    short_search: i64 = 120  # tiles opened in the first search for a route
    long_search: i64 = 1200  # tiles opened in the second, if the first falls short
    hunted_search: i64 = 1200  # most tiles opened in any search while it keeps clear of a drone
    stroll_search: i64 = 1200  # likewise, for an idle miner's stroll
    no_route_rounds: i64 = 10  # rounds before a goal that was out of reach is tried again
    jam_patience: i64 = 2  # turns in a jam before a robot steps aside
    jam_limit: i64 = 6  # turns in a jam before it gives up; 1 or more
    flood_warning: i64 = 12  # rounds ahead that a robot looks for water on its own tile
    adjacent_drone_cost: i64 = 12  # rings of retreat that an empty rival drone one step off weighs
    near_drone_cost: i64 = 4  # likewise, two steps off
    shelter_range: i64 = 5  # squared distance from a net at which a robot stays put; 48 at most
    keeps_clear_of_drones: bool = False  # a worker never ends its turn beside an empty rival drone
    calls_when_shut_in: bool = False  # a worker with cliffs all round asks for a ride

    # Miners: roles
    builder_number: i64 = 1  # which miner builds, counted from 0
    few_miners: i64 = 2  # with no more miners than this, all are builders
    builder_explores_until: i64 = 100  # the round from which the builder no longer explores
    builder_home_vaporators: i64 = 4  # vaporators at which it stays home
    builder_advance_per_ring: i64 = 6  # soup that the pool may lack when it sets out, for each ring
    most_builder_advance: i64 = 100  # soup, however far out it is
    unspent_soup: i64 = 800  # soup above which other miners come to build, as in an alarm
    summons_range: i64 = 12  # steps that they then walk to a site
    helper_range: i64 = 3  # steps that they walk to a site otherwise
    helper_margin: i64 = 2  # rings beyond the lattice from which they do so

    # Miners: the flood, and life at home
    recall_lead: i64 = 40  # rounds before a flood, besides the walk, at which a miner turns home
    recall_rounds_per_ring: i64 = 2  # rounds allowed for that walk
    recall_rounds_after_flood: i64 = 60  # rounds after home floods, until it may go out again
    flood_scare_rounds: i64 = 40  # rounds that it stays home after it nearly sank
    refuge_life: i64 = 40  # rounds for which the ground that it waits on must stay dry
    refuge_height_range: i64 = 6  # most elevation by which a refuge is higher than it need be
    refuge_search_margin: i64 = 1  # rings beyond the lattice from which it looks for a refuge
    no_refuge_range: i64 = 2  # steps from the HQ at which it waits if it finds none
    home_delivery_period: i64 = 64  # rounds between its tries to deliver soup from home
    home_delivery_rounds: i64 = 24  # rounds that such a try lasts
    miner_stroll_period: i64 = 6  # rounds between an idle miner's moves
    idles_in_shelter: bool = False  # in an air raid, an idle miner waits close to a net

    # Miners: soup
    soup_field_radius: i64 = 5  # steps within which two finds of soup are the same
    empty_field_range: i64 = 8  # squared distance at which a field with no soup is forgotten
    trip_rounds_per_step: i64 = 3  # rounds allowed for a trip to soup or to unseen ground
    trip_grace: i64 = 20  # rounds allowed besides
    explore_draws: i64 = 6  # random tiles from which the next to explore is chosen
    explore_range: i64 = 2  # steps from that tile at which the trip ends
    blocked_hq_cost: i64 = 30  # steps added to a delivery to an HQ that is hard to reach
    blocked_deliveries: i64 = 3  # failed turns of delivery, after which a miner builds a refinery
    hopeless_deliveries: i64 = 12  # failed turns at which it does so with another one in sight
    long_haul: i64 = 7  # steps to a depot beyond which a refinery may pay
    refinery_field_soup: i64 = 400  # soup in sight that makes it pay
    refinery_life: i64 = 100  # rounds for which its tile must stay dry
    refinery_wait: i64 = 25  # turns that a miner waits for the soup to build it
    refinery_wait_soup: i64 = 140  # soup in the pool above which it waits at all
    refines_in_a_siege: bool = False  # a miner cut off from the HQ builds one even in an alarm
    soup_flight_range: i64 = 0  # rings within which it asks to be flown to soup it cannot walk to

    # Miners: sites for buildings
    vaporator_life: i64 = 330  # rounds for which a vaporator's site must stay dry
    building_life: i64 = 100  # likewise, for other buildings
    cramped_building_life: i64 = 40  # likewise, for a school or center that has no proper site
    cramped_margin: i64 = 3  # rings beyond the core from which one of those is built
    site_ring_cost: i64 = 2  # steps of walking that each ring of a site weighs
    net_ring_cost: i64 = 2  # likewise, for a net gun
    net_spacing: i64 = 32  # squared distance within which two nets overlap
    hq_overlap_percent: i64 = 50  # how much an overlap with the HQ counts, against one with a net
    site_rounds_per_step: i64 = 2  # rounds allowed for the walk to a site
    site_grace: i64 = 25  # rounds allowed besides
    site_retry_rounds: i64 = 8  # rounds after a fruitless search for a site, until the next
    site_scouting_rounds: i64 = 8  # further rounds in which an idle miner strolls the whole lattice
    shunned_sites: i64 = 6  # failed sites that a miner remembers; 1 or more
    builds_afield: bool = False  # with no site at home, vaporators go on low ground beyond the dam

    # The rush
    rusher_number: i64 = 2  # which miner rushes, counted from 0; quoted
    opening_rush_until: i64 = 100  # the round from which an opening rush no longer sets out
    attack_rush_window: i64 = 10  # rounds from the sheet's attack in which a rush may set out
    rush_flood_lead: i64 = 100  # rounds before home floods at which it no longer does
    rush_reserve: i64 = 400  # soup that home leaves for a rush
    rush_saving_rounds: i64 = 150  # rounds after news of the rush for which home does so
    rush_patience: i64 = 260  # rounds that the rusher has to build its school
    rush_dead_ends: i64 = 30  # turns with no route, after which it gives up
    rush_stay: i64 = 120  # rounds that it stays after it built the school
    mirror_check_until: i64 = 150  # the last round in which elevations show the map's symmetry
    rush_build_range: i64 = 4  # steps from the rival HQ within which it tries to build
    rush_shuffle_turns: i64 = 2  # turns there after which it moves about to find room
    rush_fussy_turns: i64 = 8  # turns there for which only a school next to the HQ will do
    rush_school_range: i64 = 13  # squared distance from the rival HQ that will do after that
    rush_net_range: i64 = 13  # squared distance from the rival HQ for the rusher's net gun
    rush_landscapers: i64 = 6  # landscapers that its school builds

    # Landscapers: fighting
    prey_step_cost: i64 = 2  # points for each step to a rival building; the fewest points win
    prey_hq_bonus: i64 = 5  # points taken off for the rival HQ
    prey_cost_limit: i64 = 4  # most points for a building off the lattice, except for a raider
    hq_danger_dirt: i64 = 15  # dirt on the HQ above which a landscaper leaves its prey to come
    hq_critical_dirt: i64 = 30  # dirt above which one beside both digs before it buries
    first_raider_number: i64 = 3  # landscapers that never raid
    landscapers_per_attacker: i64 = 2  # one of this many joins an attack; 2 or more; quoted
    drones_before_raids: i64 = 3  # drones that there must be before spare landscapers raid
    raid_flood_lead: i64 = 100  # rounds before home floods from which a raider works as it waits
    garrison_round: i64 = 500  # the round until which the wall is left clear for miners

    # Landscapers: work
    job_ring_cost: i64 = 3  # points for each ring of a job; the fewest points win
    job_step_cost: i64 = 4  # points for each step to it
    site_bonus: i64 = 0  # points taken off for the site of a building
    job_rounds_per_step: i64 = 3  # rounds allowed for the walk to a job
    job_grace: i64 = 12  # rounds allowed besides, and after each spadeful
    shunned_jobs: i64 = 8  # failed jobs that a landscaper remembers; 1 or more
    first_rest: i64 = 12  # rounds between searches for work, while the plan is the same
    rest_growth: i64 = 2  # the factor by which each rest is longer than the last
    longest_rest: i64 = 80  # rounds
    worst_ramp: i64 = 10  # dirt at which one step of a forced way is too dear
    door_closing_lead: i64 = 70  # rounds before the water at which a door with no porch is filled
    idle_landscaper_margin: i64 = 1  # rings beyond the core within which an idle one waits
    landscaper_stroll_period: i64 = 8  # rounds between an idle landscaper's moves

    # Landscapers: where dirt is dug. The highest rank wins, and 0 is never.
    own_building_dig_rank: i64 = 5  # dirt on a building of the team
    hill_dig_rank: i64 = 4  # a tile that the plan wants lower
    pit_dig_rank: i64 = 3  # a pit
    outside_dig_rank: i64 = 2  # ground beyond the lattice
    lattice_dig_rank: i64 = 1  # the lattice; this rank and lower are dug only in desperation

    # Drones: roles
    guards: i64 = 2  # drones that guard home; quoted
    harassers: i64 = 12  # drones after those that harass, if the sheet says so; quoted
    scout_number: i64 = 1  # which drone looks for the rival HQ, counted from 0
    alarm_drones: i64 = 4  # the first drones, which answer an alarm
    alarm_margin: i64 = 6  # rings beyond the lattice from which they do so
    alarm_patrol_radius: i64 = 3  # steps round the HQ that they then patrol
    harass_radius: i64 = 12  # steps round the rival HQ that harassers roam
    chase_margin: i64 = 4  # rings beyond the lattice within which the others chase a rival
    miner_prey_cost: i64 = 3  # squared distance by which a drone prefers a landscaper to a miner
    cow_period: i64 = 4  # rounds between a guard's looks for cows
    water_search_radius: i64 = 30  # steps round the HQ that a laden drone roams to find water

    # Drones: the strike
    muster_radius: i64 = 11  # steps from the rival HQ at which attackers join the crowd
    strike_margin: i64 = 5  # steps beyond that within which a drone takes part in a strike
    swarm_per_net: i64 = 7  # comrades in sight for each net, to call a strike; quoted
    drones_per_caller: i64 = 4  # one of this many drones counts them
    strike_call_period: i64 = 25  # rounds between such counts
    strike_rounds: i64 = 35  # rounds that a strike lasts
    regroup_rounds: i64 = 150  # rounds from one strike until the next may be called
    strike_payback: i64 = 150  # final rounds, in which no strike is called

    # Drones: flying and perching
    skirt_steps: i64 = 14  # steps along an obstacle before a drone tries the other way round
    net_warning: i64 = 0  # a drone leaves the range of a net that can shoot within this many rounds
    net_check_period: i64 = 8  # rounds between checks that the rival's nets still stand
    waypoint_rounds_per_step: i64 = 2  # rounds allowed for a leg of a patrol
    waypoint_grace: i64 = 4  # rounds allowed besides
    doze_period: i64 = 3  # rounds between a perched drone's looks round
    perch_grace: i64 = 12  # turns allowed to reach a perch, besides one for each step
    guard_perch_margin: i64 = 1  # rings beyond the core within which guards perch
    perch_margin: i64 = 2  # rings beyond the lattice that other drones leave clear
    perch_search_margin: i64 = 6  # rings beyond the lattice within which a search for room starts
    perch_search_turns_per_ring: i64 = 3  # it widens one ring for this many turns
    perch_search_range: i64 = 2  # steps from a searched place at which the next is drawn
    perch_search_patience: i64 = 40  # turns of searching, after which any free tile will do
    perch_draws: i64 = 0  # random places from which it takes the nearest that lies further out
    innermost_perch: i64 = 0  # the ring from which guards perch
    gate_margin: i64 = 0  # tiles to each side by which a gap in a fence is widened
    looks_after_flying: bool = False  # a drone reports a net at once, and none is built under it

    # Drones: ferrying
    ride_rounds: i64 = 30  # rounds for which a call for a ride holds
    ride_grace: i64 = 5  # further rounds in which a drone still answers it
    guard_fare_range: i64 = 24  # steps at which a fare is too far for a guard
    raider_fare_range: i64 = 14  # likewise, for other drones
    home_landing_life: i64 = 40  # rounds for which a tile must stay dry, to set a comrade down
    raid_landing_life: i64 = 5  # likewise, for a raider
    landing_range: i64 = 9  # steps from the rival HQ within which a lone raider is set down
    dive_landing_range: i64 = 3  # likewise, in a strike
    laden_muster_radius: i64 = 11  # steps from the rival HQ at which a ferry joins the crowd
    soup_flight: i64 = 60  # rounds after which a miner bound for soup is taken home instead
    soup_landing_life: i64 = 60  # rounds for which the tile that it lands on must stay dry

    # The count of robots
    crowding_percent: i64 = 0  # the last part of the game, in which spare soup buys extra miners
    filling_rounds: i64 = 110  # final rounds, in which they are built with no drone to take them
    most_loose_miners: i64 = 14  # miners in the HQ's sight at which it builds none before that
    extra_ring: i64 = 3  # the ring that an extra miner walks out of
    porter_period: i64 = 400  # most rounds until an idle drone next goes to fetch one; 1 or more
    porter_patience: i64 = 35  # turns that it waits for one
    longest_queue: i64 = 11  # drones near the HQ's door, at which it turns back


EDITIONS: Final = {
    "v1": Habits(),
    "v2": Habits(
        breaks_ties_at_random=True,
        roll_call_period=150,
        building_memory=300,
        intrusion_range=42,
        assumed_air_raid_round=-1000,
        points_at_intruders=True,
        urgent_miners=8,
        mining_flood_lead=238,
        subsistence_vaporators=17,
        vaporator_payback=283,
        glut_soup=1400,
        first_share_percent=25,
        share_percent_per_vaporator=2,
        landscaper_lead=25,
        sentry_round=60,
        urgent_siege_landscapers=3,
        vaporators_per_raid_net=3,
        first_drone_round=72,
        first_drones=5,
        vaporators_per_drone=4,
        road_lead=260,
        wall_lead=103,
        dam_rounds=156,
        rounds_per_spare_site=7,
        net_cover=20,
        lowest_open_ground=2,
        most_waste_percent=50,
        lowest_door=-20,
        chooses_door=True,
        road_below_site=3,
        finishes_early=True,
        shuns_pit_doors=True,
        hunted_search=120,
        stroll_search=120,
        keeps_clear_of_drones=True,
        calls_when_shut_in=True,
        builder_home_vaporators=3,
        unspent_soup=750,
        summons_range=8,
        helper_range=5,
        recall_lead=30,
        idles_in_shelter=True,
        explore_draws=4,
        long_haul=6,
        refinery_field_soup=584,
        refines_in_a_siege=True,
        soup_flight_range=28,
        vaporator_life=269,
        builds_afield=True,
        hq_danger_dirt=2,
        raid_flood_lead=200,
        site_bonus=4,
        longest_rest=61,
        alarm_patrol_radius=2,
        harass_radius=10,
        chase_margin=16,
        strike_payback=300,
        net_warning=11,
        perch_search_patience=120,
        perch_draws=8,
        innermost_perch=3,
        gate_margin=1,
        looks_after_flying=True,
        crowding_percent=50,
    ),
}
