# Every target installs what it lacks, on Debian 12 or later.

BUILD_PACKAGES := build-essential pkg-config ffmpeg libmpv-dev liblua5.1-0-dev libode-dev librecast-dev libfreetype-dev \
	libgl-dev libgl1-mesa-dri libwayland-dev libxkbcommon-dev libx11-dev libxcursor-dev \
	libxi-dev libxinerama-dev libxrandr-dev xvfb
TEST_PACKAGES := xdotool procps dosfstools e2fsprogs exfatprogs ntfs-3g fdisk xz-utils mjpegtools unzip \
	mmdebstrap debian-archive-keyring squashfs-tools mtools kmod gpg gpg-agent uidmap device-tree-compiler
IMAGE_PACKAGES := mjpegtools exfatprogs ntfs-3g mmdebstrap debian-archive-keyring squashfs-tools mtools dosfstools e2fsprogs fdisk \
	kmod xz-utils zstd libegl-dev libgles-dev libgbm-dev libdrm-dev qemu-system-x86 ovmf
PI_PACKAGES := g++-aarch64-linux-gnu libc6-dev-arm64-cross qemu-system-arm
TEST_IMAGE := $(CURDIR)/build/upright-pc-test.img
PREFIX := /usr/local
LINTER := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

export PATH := $(PATH):/usr/local/go/bin
export GOTOOLCHAIN := auto
# Property tests try the same cases every time, unless you give another.
export RAPID_SEED ?= 1

.PHONY: run build install test lint bench test-image hwtest release tools

run: build
	bin/upright run

build: tools
	@[ -e bin/upright ] || echo "The first build takes a few minutes."
	go build -o bin/upright .

install: build
	@.ci/setup program bin/upright '$(PREFIX)/bin'

test: tools
	@.ci/setup packages $(TEST_PACKAGES)
	go test -timeout 20m ./...

lint: tools
	go vet ./...
	GOBIN=$(CURDIR)/build go install $(LINTER)
	build/golangci-lint run ./...

bench: test-image
	@.ci/setup packages $(TEST_PACKAGES) $(if $(UPRIGHT_SOAK_MINUTES),pulseaudio)
	UPRIGHT_BENCH_IMAGE=$(TEST_IMAGE) go test -timeout 4h -p 1 -run '^$$' -bench . ./...

test-image: build
	@.ci/setup packages $(IMAGE_PACKAGES)
	bin/upright image build --board pc --test -o $(TEST_IMAGE)

hwtest: test-image
	@.ci/setup packages qemu-user
	UPRIGHT_TEST_ARM64=1 go test -count 1 -run Arm64 ./hwtest/acceptance
	bin/upright hwtest $(TEST_IMAGE)

# URL is where the files will be published, and FLAGS go to upright image release.
release: build
	@.ci/setup packages $(TEST_PACKAGES) $(IMAGE_PACKAGES) $(PI_PACKAGES)
	bin/upright image release --url '$(URL)' $(FLAGS)
	UPRIGHT_RELEASE=$(CURDIR)/build/release go test -count 1 -timeout 20m ./image/build ./hwtest/released

tools:
	@.ci/setup packages $(BUILD_PACKAGES)
	@.ci/setup go
