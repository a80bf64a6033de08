/// The base class of the CB and the DB. Tiles pass through three stages in order. The first fetches the
/// tile's metadata. The second claims the cache lines that the metadata calls for. The third processes the
/// pixels, once those lines have arrived.
#pragma once

#include <durango/core/pool.hpp>
#include <durango/core/statistics.hpp>
#include <durango/core/target_port.hpp>
#include <durango/render/tile_cache.hpp>
#include <durango/render/tile_work.hpp>

namespace durango::detail {

class TileUnit {
public:
    struct Shape {
        Bytes cache_size;
        Bytes metadata_cache_size;
        unsigned queue_depth;
        unsigned write_back_limit;
        unsigned pipes;
        Place place;
        TileCache::IsRemote is_remote;
        unsigned depth_planes;
    };

    TileUnit(sc_core::sc_object& owner, const std::string& group, const Clock& clock, const Shape& shape,
             TargetEnd& input, const TileCache::Send& send);
    virtual ~TileUnit() = default;

    /// Stops accepting tiles, finishes those in progress, and flushes. Call it until it returns true.
    bool flush(AddressRange range, JobId job);
    void flush_untimed(const std::function<void(const CacheLine&)>& write) {
        cache_.flush_untimed(write);
        metadata_cache_.flush_untimed(write);
    }
    void advance();
    /// Processes a tile for each of its targets, at once and in place. The unit's caches must be empty.
    void perform_untimed(Tile& tile, const Attributes& who, DirectLines& lines);
    /// The handler is called during a flush, whenever no tile is in progress.
    void on_drained(std::function<void()> handler) { on_drained_ = std::move(handler); }
    void reconcile(const Transaction& read) {
        cache_.reconcile(read);
        metadata_cache_.reconcile(read);
    }
    void list_pages(PageSet& pages) const {
        cache_.list_pages(pages);
        metadata_cache_.list_pages(pages);
    }
    void observe(Observer* observer) { cache_.observe(observer); }
    const Statistics& statistics() const { return statistics_; }

protected:
    /// The target with that index, or null if there are no more.
    virtual const RenderTarget* target_of(const RenderState& state, unsigned index) const = 0;
    /// Lists the lines that the work needs, and sets its `before` and `after`.
    virtual void plan(TileWork& work) = 0;
    /// Processes the pixels. Returns the number of clocks that this takes.
    virtual unsigned execute(TileWork& work) = 0;

    /// While `work` is planned: the latest earlier work on its tile's metadata that has yet to execute, or
    /// null.
    const TileWork* pending_before(const TileWork& work) const;

    Statistics statistics_;

private:
    TileWork& start_work(Tile& tile, unsigned index, const Attributes& who);
    bool accept(Time now);
    bool is_valid(const Tile* tile) const;
    bool claim_lines(Time now);
    bool has_lines(TileWork& work) const;
    bool finish(Time now);
    void release_lines(const TileWork& work, Time now);

    const sc_core::sc_object& owner_;
    Shape shape_;
    Clock clock_;
    TargetEnd& input_;
    TileCache cache_;
    TileCache metadata_cache_;
    Pool<TileWork> pool_;
    Ring<TileWork*> awaiting_metadata_;
    Ring<TileWork*> awaiting_lines_;
    unsigned next_target_ = 0;           // of the tile on offer
    std::optional<std::size_t> claimed_; // lines claimed so far by the front of `awaiting_metadata_`
    Time free_at_;
    Time stalled_since_ = never;
    bool is_flushing_ = false;
    std::function<void()> on_drained_;
    Cause busy_;
    Cause memory_;
    Alarm alarm_;
};

} // namespace durango::detail
