name: siftdiff
description: Keep a summary of a pull request's real changes up to date and, given a model's command, post its review.

inputs:
  ask:
    description: A shell command that reads a prompt and prints the model's answer. Without one, only the summary is posted.
    default: ""
  flags:
    description: More flags for siftdiff review or, without a command, for siftdiff post. They are split at white space.
    default: ""
  url:
    description: The pull request.
    default: ${{ github.event.pull_request.html_url }}
  token:
    description: A token that may read contents and write to pull requests. The command does not inherit it.
    default: ${{ github.token }}

outputs:
  result:
    description: The path of a JSON file that says what became of each comment. It is empty if nothing could be posted for a fork.
    value: ${{ steps.post.outputs.result }}

runs:
  using: composite
  steps:
    - id: find
      name: Look for siftdiff on the PATH
      shell: bash
      run: command -v siftdiff || echo missing=true >> "$GITHUB_OUTPUT"

    - if: steps.find.outputs.missing
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - if: steps.find.outputs.missing
      name: Build siftdiff
      shell: bash
      run: |
        go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/siftdiff-bin/" ./cmd/siftdiff
        echo "$RUNNER_TEMP/siftdiff-bin" >> "$GITHUB_PATH"

    - id: post
      name: Post
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        SIFTDIFF_URL: ${{ inputs.url }}
        SIFTDIFF_ASK: ${{ inputs.ask }}
        SIFTDIFF_FLAGS: ${{ inputs.flags }}
        SIFTDIFF_READ_ONLY: ${{ github.event_name == 'pull_request' && github.event.pull_request.head.repo.full_name != github.repository }}
      run: |
        if [[ -z $SIFTDIFF_URL ]]; then
          echo "::error::This event has no pull request: give the input url."
          exit 2
        fi
        if [[ $SIFTDIFF_READ_ONLY == true ]]; then
          echo "::notice::A fork's pull_request job can post nothing, so the summary is on the job's page and no model is asked."
          siftdiff pr "$SIFTDIFF_URL" --format markdown >> "$GITHUB_STEP_SUMMARY"
          exit
        fi
        call=(post "$SIFTDIFF_URL")
        if [[ -n $SIFTDIFF_ASK ]]; then
          call=(review "$SIFTDIFF_URL" --ask "$SIFTDIFF_ASK" --post)
        fi
        read -ra flags <<< "${SIFTDIFF_FLAGS//$'\n'/ }"
        echo "result=$RUNNER_TEMP/siftdiff.json" >> "$GITHUB_OUTPUT"
        siftdiff "${call[@]}" --summary "${flags[@]}" < /dev/null > "$RUNNER_TEMP/siftdiff.json"
